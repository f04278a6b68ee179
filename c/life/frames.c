#include "life/frames.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/report.h"
#include "life/facts.h"
#include "life/flags.h"

// A board of up to LARGEST_SIDE is printed whole. The plane and larger boards are seen through a window.
enum { MOST_GENERATIONS = 100, LARGEST_SIDE = 256, WINDOW_WIDTH = 80, WINDOW_HEIGHT = 25 };

static bool open_view(const parlor_universe *universe, parlor_view **view, parlor_error **error) {
    parlor_area board = {0};
    parlor_universe_board(universe, &board, NULL);
    const bool whole = board.width > 0 && board.width <= LARGEST_SIDE && board.height <= LARGEST_SIDE;
    return parlor_view_new(universe, whole ? (size_t)board.width : WINDOW_WIDTH,
                           whole ? (size_t)board.height : WINDOW_HEIGHT, view, error) == PARLOR_OK;
}

static void print_status(const parlor_universe *universe, uint32_t zoom, uint64_t period) {
    char *generation = fact_text(universe, PARLOR_FACT_GENERATION);
    char *population = fact_text(universe, PARLOR_FACT_POPULATION);
    printf("gen %s  pop %s", generation != NULL ? generation : "?", population != NULL ? population : "?");
    if (zoom != 0) {
        printf("  zoom 1:2^%" PRIu32, zoom);
    }
    if (period != 0) {
        printf("  repeats with period %" PRIu64, period);
    }
    putchar('\n');
    free(generation);
    free(population);
}

// States have RLE's letters, as far as those go.
static char symbol_of(uint8_t state, size_t states) {
    const char *const symbols = states == 2 ? ".O" : ".ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    return state < strlen(symbols) ? symbols[state] : '#';
}

static bool print_frame(parlor_view *view, const parlor_universe *universe, uint64_t period,
                        parlor_error **error) {
    uint8_t states[LARGEST_SIDE * LARGEST_SIDE];
    size_t width = 0;
    size_t height = 0;
    uint32_t zoom = 0;
    double filled = 0;
    const bool drawn = parlor_view_follow(view, universe, &filled, error) == PARLOR_OK &&
                       (filled <= 1 || parlor_view_fit(view, universe, error) == PARLOR_OK) &&
                       parlor_view_shape(view, &width, &height, &zoom, error) == PARLOR_OK &&
                       parlor_view_draw_states(view, universe, states, sizeof states, error) == PARLOR_OK;
    if (drawn) {
        print_status(universe, zoom, period);
        for (size_t i = 0; i < width * height; i++) {
            putchar(symbol_of(states[i], parlor_universe_state_count(universe)));
            if ((i + 1) % width == 0) {
                putchar('\n');
            }
        }
    }
    return drawn;
}

int print_frames(const parlor_universe *universe) {
    parlor_history *history = NULL;
    parlor_view *view = NULL;
    parlor_error *error = NULL;
    uint64_t period = 0;
    size_t unused = 0;
    bool sound = parlor_history_new(universe, &history, &error) == PARLOR_OK &&
                 open_view(universe, &view, &error) && print_frame(view, universe, period, &error);
    for (int steps = 0; sound && period == 0 && steps < MOST_GENERATIONS && !ferror(stdout); steps++) {
        putchar('\n');
        sound = parlor_history_step(history, 1, NULL, NULL, &error) == PARLOR_OK &&
                parlor_history_cycle(history, &period, NULL, 0, &unused, NULL, NULL, &error) == PARLOR_OK &&
                print_frame(view, parlor_history_present(history), period, &error);
    }
    report_error(PROGRAM, NULL, error);
    parlor_view_free(view);
    parlor_history_free(history);
    return sound ? EXIT_OK : EXIT_ERROR;
}
