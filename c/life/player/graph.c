#include "life/player/graph.h"

#include <math.h>
#include <stdio.h>

#include "common/progress.h"
#include "life/player/long_call.h"

enum { EIGHTHS = 8, LOWEST_EIGHTH = 0x2581, LONGEST_TITLE = 100 };

// The top of a bar, by the eighths of its character that it fills.
static const char ASCII_BARS[EIGHTHS + 1] = "__..ooo#";

// Nearly every bar changes with each generation, so a graph that nobody asked for is not sent so often.
static const double SECONDS_BETWEEN_UPDATES = 1;

// `height` is from 0 to 1. The least population still shows, so that it differs from one not yet known.
static void draw_bar(life_screen *screen, screen_box box, int column, double height, bool unicode) {
    int eighths = 1 + (int)lround(height * (box.rows * EIGHTHS - 1));
    for (int row = box.row + box.rows - 1; eighths > 0; row--) {
        const int top = (eighths < EIGHTHS ? eighths : EIGHTHS) - 1;
        screen_put(screen, column, row, unicode ? LOWEST_EIGHTH + top : ASCII_BARS[top], COLOUR_OLD);
        eighths -= EIGHTHS;
    }
}

static void draw_populations(life_screen *screen, screen_box box, const double *populations, bool unicode) {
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
    screen_print(screen, box.column, box.row, title, COLOUR_FAINT);
    const screen_box bars = {box.column, box.row + 1, box.columns, box.rows - 1};
    for (int i = 0; i < box.columns; i++) {
        if (populations[i] >= 0) {
            draw_bar(screen, bars, box.column + i, high > low ? (populations[i] - low) / (high - low) : 0,
                     unicode);
        }
    }
}

void graph_toggle(life_graph *graph) {
    const bool is_shown =
        graph->choice == GRAPH_IN_SPARE_ROWS ? graph->has_rows : graph->choice == GRAPH_SHOWN;
    graph->choice = is_shown ? GRAPH_HIDDEN : GRAPH_SHOWN;
}

bool graph_draw(life_graph *graph, life_run *run, screen_box box, bool unicode) {
    const double now = seconds_now();
    const bool can_wait = graph->choice == GRAPH_IN_SPARE_ROWS && run_is_moving(run) &&
                          graph->columns == box.columns && run->console->key_time < graph->time &&
                          now - graph->time < SECONDS_BETWEEN_UPDATES;
    bool has_more = false;
    graph->has_rows = box.rows > 0;
    if (graph->has_rows && !can_wait) {
        has_more = parlor_history_graph(run->history, graph->populations, (size_t)box.columns,
                                        long_call_one_slice, NULL, NULL) == PARLOR_ERROR_CANCELLED;
        graph->columns = box.columns;
        graph->time = now;
    }
    if (graph->has_rows) {
        draw_populations(&run->console->screen, box, graph->populations, unicode);
    }
    return has_more;
}
