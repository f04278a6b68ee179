// Run with its address space capped. It takes nearly all of that for itself, so that the library can get
// no large block and start no thread, and then gives it back.

#include <string.h>

#include "check.h"
#include "parlor.h"

enum { BLOCK = 1 << 18, MOST_BLOCKS = 4096, SPARE_BLOCKS = 4 };

static parlor_universe *soup(const char *board, const char *engine) {
    parlor_options *options = NULL;
    parlor_universe *universe = NULL;
    OK(parlor_options_new(&options, NULL));
    OK(parlor_options_set_board(options, board, NULL));
    OK(parlor_options_set_rule(options, "B2/S", NULL));
    OK(parlor_options_set_engine(options, engine, NULL));
    OK(parlor_options_set_threads(options, 4, NULL));
    OK(parlor_universe_new(options, &universe, NULL));
    OK(parlor_universe_randomize(universe, 7, 0.3, NULL));
    parlor_options_free(options);
    return universe;
}

static void step_while_starved(parlor_universe *universe, uint64_t generations) {
    void *blocks[MOST_BLOCKS];
    int count = 0;
    while (count < MOST_BLOCKS && (blocks[count] = malloc(BLOCK)) != NULL) {
        count++;
    }
    REQUIRE(count > SPARE_BLOCKS && count < MOST_BLOCKS);
    for (int spare = 0; spare < SPARE_BLOCKS; spare++) {
        free(blocks[--count]);
    }
    parlor_universe *clone = NULL;
    const parlor_status stepped = parlor_universe_step(universe, generations, NULL, NULL, NULL);
    const parlor_status cloned = parlor_universe_clone(universe, &clone, NULL);
    REQUIRE(stepped == PARLOR_OK || stepped == PARLOR_ERROR_MEMORY);
    REQUIRE(cloned == PARLOR_OK || cloned == PARLOR_ERROR_MEMORY);
    parlor_universe_free(clone);
    while (count > 0) {
        free(blocks[--count]);
    }
}

static uint64_t final_population(const char *board, const char *engine, uint64_t generations, bool starved) {
    parlor_universe *universe = soup(board, engine);
    uint64_t reached = 0;
    uint64_t population = 0;
    if (starved) {
        step_while_starved(universe, generations);
    }
    OK(parlor_universe_generation(universe, &reached, NULL));
    OK(parlor_universe_step(universe, generations - reached, NULL, NULL, NULL));
    OK(parlor_universe_population(universe, &population, NULL));
    parlor_universe_free(universe);
    return population;
}

static void check_run(const char *board, const char *engine, uint64_t generations) {
    const uint64_t after_starving = final_population(board, engine, generations, true);
    REQUIRE(after_starving == final_population(board, engine, generations, false));
}

int main(void) {
    check_run("4096x4096", "auto", 40);
    check_run("plane", "auto", 1200);
    check_run("plane", "tiles", 1200);
    check_run("plane", "hashlife", 400);
    return 0;
}
