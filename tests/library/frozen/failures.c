// Each way that a call fails, and what it leaves.

#include <string.h>

#include "check.h"
#include "parlor.h"

static void bad_input_has_a_line_and_column(void) {
    const char *rle = "x = 3, y = 1\nbo?o!";
    parlor_universe *universe = (parlor_universe *)&rle;
    parlor_error *error = NULL;
    REQUIRE(parlor_universe_load(NULL, rle, strlen(rle), &universe, &error) == PARLOR_ERROR_INPUT);
    REQUIRE(universe == NULL && parlor_error_line(error) == 2 && parlor_error_column(error) == 3);
    REQUIRE(strchr(parlor_error_message(error), '?') != NULL);
    parlor_error_free(error);
}

static bool fail_to_read(void *context, void *buffer, size_t capacity, size_t *length) {
    (void)context, (void)buffer, (void)capacity, (void)length;
    return false;
}

static void a_failed_read_is_no_empty_file(void) {
    parlor_universe *universe = NULL;
    REQUIRE(parlor_universe_read(NULL, fail_to_read, NULL, &universe, NULL) == PARLOR_ERROR_IO);
}

static void nothing_is_cut_to_fit_a_buffer(void) {
    const parlor_area area = {0, 0, 3, 3};
    char text[] = "kept";
    uint8_t cells[8];
    size_t needed = 0;
    parlor_universe *universe = NULL;
    OK(parlor_universe_new(NULL, &universe, NULL));
    REQUIRE(parlor_universe_describe(universe, PARLOR_FACT_RULE, text, sizeof text, &needed, NULL) ==
            PARLOR_ERROR_BUFFER);
    REQUIRE(needed == sizeof "B3/S23" && strcmp(text, "kept") == 0);
    REQUIRE(parlor_universe_copy_cells(universe, &area, cells, sizeof cells, NULL) == PARLOR_ERROR_BUFFER);
    REQUIRE(parlor_universe_set_cell(universe, 40, 0, true, NULL) == PARLOR_ERROR_ARGUMENT);
    parlor_universe_free(universe);
}

static parlor_universe *soup(const char *board, const char *rule, const char *engine, size_t memory) {
    parlor_options *options = NULL;
    parlor_universe *universe = NULL;
    OK(parlor_options_new(&options, NULL));
    OK(parlor_options_set_board(options, board, NULL));
    OK(parlor_options_set_rule(options, rule, NULL));
    OK(parlor_options_set_engine(options, engine, NULL));
    OK(parlor_options_set_memory(options, memory, NULL));
    OK(parlor_universe_new(options, &universe, NULL));
    OK(parlor_universe_randomize(universe, 7, 0.5, NULL));
    parlor_options_free(options);
    return universe;
}

// Checks `stopped` against a run of `fresh` to the same generation, and frees both.
static void check_whole_generation(parlor_universe *stopped, parlor_universe *fresh) {
    uint64_t generation = 0;
    uint64_t populations[2] = {0, 1};
    OK(parlor_universe_generation(stopped, &generation, NULL));
    OK(parlor_universe_step(fresh, generation, NULL, NULL, NULL));
    OK(parlor_universe_population(stopped, &populations[0], NULL));
    OK(parlor_universe_population(fresh, &populations[1], NULL));
    REQUIRE(populations[0] == populations[1]);
    parlor_universe_free(stopped);
    parlor_universe_free(fresh);
}

static bool cancel(void *context, double done) {
    ++*(int *)context;
    REQUIRE(done >= 0 && done <= 1);
    return false;
}

// Under the rule Seeds, a soup grows for ever and never becomes regular.
static void a_cancelled_step_leaves_a_whole_generation(const char *board, const char *engine) {
    int calls = 0;
    parlor_universe *universe = soup(board, "B2/S", engine, 0);
    REQUIRE(parlor_universe_step(universe, UINT64_MAX, cancel, &calls, NULL) == PARLOR_ERROR_CANCELLED &&
            calls == 1);
    check_whole_generation(universe, soup(board, "B2/S", engine, 0));
}

static void a_pattern_that_outgrows_its_budget_stays_whole(void) {
    parlor_universe *universe = soup("plane", "B1/S012345678", "tiles", 1 << 18);
    REQUIRE(parlor_universe_step(universe, 1 << 20, NULL, NULL, NULL) == PARLOR_ERROR_MEMORY);
    check_whole_generation(universe, soup("plane", "B1/S012345678", "tiles", 0));
}

int main(void) {
    bad_input_has_a_line_and_column();
    a_failed_read_is_no_empty_file();
    nothing_is_cut_to_fit_a_buffer();
    a_cancelled_step_leaves_a_whole_generation("200x100", "dense");
    a_cancelled_step_leaves_a_whole_generation("plane", "auto");
    a_cancelled_step_leaves_a_whole_generation("plane", "tiles");
    a_cancelled_step_leaves_a_whole_generation("plane", "hashlife");
    a_pattern_that_outgrows_its_budget_stays_whole();
    return 0;
}
