// Loads a glider, runs it and prints it.
//
//     cc glider.c $(pkg-config --cflags --libs parlor) -o glider

#include <inttypes.h>
#include <parlor.h>
#include <stdio.h>
#include <string.h>

enum { SIDE = 6 };

int main(void) {
    const char *rle = "x = 3, y = 3\nbo$2bo$3o!";
    const parlor_area window = {.x = 0, .y = 0, .width = SIDE, .height = SIDE};
    uint8_t cells[SIDE * SIDE] = {0};
    uint64_t population = 0;
    parlor_universe *universe = NULL;
    parlor_error *error = NULL;

    const bool ran = parlor_universe_load(NULL, rle, strlen(rle), &universe, &error) == PARLOR_OK &&
                     parlor_universe_step(universe, 8, NULL, NULL, &error) == PARLOR_OK &&
                     parlor_universe_population(universe, &population, &error) == PARLOR_OK &&
                     parlor_universe_copy_cells(universe, &window, cells, sizeof cells, &error) == PARLOR_OK;
    if (ran) {
        printf("%" PRIu64 " cells at generation 8:\n", population);
        for (int i = 0; i < SIDE * SIDE; i++) {
            printf("%c%s", cells[i] ? 'O' : '.', (i + 1) % SIDE == 0 ? "\n" : "");
        }
    } else {
        fprintf(stderr, "line %" PRIu64 ": %s\n", parlor_error_line(error), parlor_error_message(error));
    }

    // Freeing NULL does nothing, so one clean-up serves for success and failure.
    parlor_error_free(error);
    parlor_universe_free(universe);
    return ran ? 0 : 1;
}
