#include "life/player/graph.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "life/player/work.h"

enum { MOST_ROWS = 12, EIGHTHS = 8, LOWEST_EIGHTH = 0x2581, LONGEST_TITLE = 100 };

// The top of a bar, by the eighths of its character that it fills.
static const char ASCII_BARS[EIGHTHS + 1] = "__..ooo#";

int graph_rows(int rows) {
    const int third = rows / 3 < 2 ? 2 : rows / 3;
    return third >= rows ? 0 : third < MOST_ROWS ? third : MOST_ROWS;
}

// `height` is from 0 to 1. The least population still shows, so that it differs from one not yet known.
static void draw_bar(life_game *game, screen_box box, int column, double height) {
    int eighths = 1 + (int)lround(height * (box.rows * EIGHTHS - 1));
    for (int row = box.row + box.rows - 1; eighths > 0; row--) {
        const int top = (eighths < EIGHTHS ? eighths : EIGHTHS) - 1;
        screen_put(&game->screen, column, row, game->camera.unicode ? LOWEST_EIGHTH + top : ASCII_BARS[top],
                   INK_OLD);
        eighths -= EIGHTHS;
    }
}

static void draw_populations(life_game *game, screen_box box, const double *populations) {
    double low = INFINITY;
    double high = 0;
    for (int i = 0; i < box.columns; i++) {
        low = populations[i] >= 0 ? fmin(low, populations[i]) : low;
        high = fmax(high, populations[i]);
    }
    char title[LONGEST_TITLE];
    snprintf(title, sizeof title,
             box.columns < LONGEST_TITLE / 2 ? "%.4g to %.4g" : "population %.9g to %.9g, since the start",
             fmin(low, high), high);
    screen_print(&game->screen, box.column, box.row, title, INK_FAINT);
    const screen_box bars = {box.column, box.row + 1, box.columns, box.rows - 1};
    for (int i = 0; i < box.columns; i++) {
        if (populations[i] >= 0) {
            draw_bar(game, bars, box.column + i, high > low ? (populations[i] - low) / (high - low) : 0);
        }
    }
}

void graph_draw(life_game *game, screen_box box) {
    double *populations = calloc((size_t)box.columns, sizeof(double));
    if (populations != NULL) {
        game->is_studying |= parlor_history_graph(game->history, populations, (size_t)box.columns,
                                                  work_one_slice, NULL, NULL) == PARLOR_ERROR_CANCELLED;
        draw_populations(game, box, populations);
    }
    free(populations);
}
