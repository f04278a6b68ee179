// Run with its address space capped. It takes nearly all of that for itself, so that the library can get
// no large block and start no thread, and then gives it back.

#include <string.h>

#include "check.h"
#include "parlor.h"

enum { BLOCK = 1 << 18, MOST_BLOCKS = 8192, SPARE_BLOCKS = 4 };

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

// Leaves the library about a megabyte. Returns how many blocks it took.
static int take_memory(void *blocks[MOST_BLOCKS]) {
    int count = 0;
    while (count < MOST_BLOCKS && (blocks[count] = malloc(BLOCK)) != NULL) {
        count++;
    }
    REQUIRE(count > SPARE_BLOCKS && count < MOST_BLOCKS);
    for (int spare = 0; spare < SPARE_BLOCKS; spare++) {
        free(blocks[--count]);
    }
    return count;
}

static void give_back(void *blocks[], int count) {
    while (count > 0) {
        free(blocks[--count]);
    }
}

static uint64_t population_at(parlor_universe *universe, uint64_t generation) {
    uint64_t reached = 0;
    uint64_t population = 0;
    OK(parlor_universe_generation(universe, &reached, NULL));
    OK(parlor_universe_step(universe, generation - reached, NULL, NULL, NULL));
    OK(parlor_universe_population(universe, &population, NULL));
    return population;
}

// Steps from `start` to `end` while starved, and then finishes the run, which must end as a fed one does.
static void check_run(const char *board, const char *engine, uint64_t start, uint64_t end,
                      parlor_status expected) {
    void *blocks[MOST_BLOCKS];
    parlor_universe *starved = soup(board, engine);
    population_at(starved, start);
    const int count = take_memory(blocks);
    REQUIRE(parlor_universe_step(starved, end - start, NULL, NULL, NULL) == expected);
    give_back(blocks, count);
    parlor_universe *fed = soup(board, "auto");
    REQUIRE(population_at(starved, end) == population_at(fed, end));
    parlor_universe_free(fed);
    parlor_universe_free(starved);
}

static void check_clone(void) {
    void *blocks[MOST_BLOCKS];
    parlor_universe *large = soup("4096x4096", "auto");
    parlor_universe *clone = large;
    const int count = take_memory(blocks);
    REQUIRE(parlor_universe_clone(large, &clone, NULL) == PARLOR_ERROR_MEMORY && clone == NULL);
    give_back(blocks, count);
    parlor_universe_free(large);
}

// Each case has a process of its own, since the C library keeps freed memory and stacks for reuse.
int main(int argc, char **argv) {
    const char *which = argv[argc - 1];
    if (strcmp(which, "clone") == 0) {
        check_clone();
    } else if (strcmp(which, "dense") == 0) {
        // It steps in place, so only a board this large has halos that do not fit.
        check_run("16384x16384", "auto", 0, 40, PARLOR_ERROR_MEMORY);
    } else if (strcmp(which, "threads") == 0) {
        // After one generation the board has all that it needs but threads, and does without those.
        check_run("4096x4096", "auto", 1, 40, PARLOR_OK);
    } else {
        check_run("plane", which, 0, 2400, PARLOR_ERROR_MEMORY);
    }
    return 0;
}
