// States, cells in bulk, and patterns as values.

#include <string.h>

#include "check.h"
#include "parlor.h"

static parlor_universe *loaded(const char *text) {
    parlor_universe *universe = NULL;
    OK(parlor_universe_load(NULL, text, strlen(text), &universe, NULL));
    return universe;
}

static uint64_t population_of(const parlor_universe *universe) {
    uint64_t population = 0;
    OK(parlor_universe_population(universe, &population, NULL));
    return population;
}

static void states_go_in_and_out(void) {
    const parlor_area area = {-1, 5, 3, 2};
    const uint8_t states[] = {0, 1, 2, 3, 0, 2};
    uint8_t back[6];
    int64_t cells[4];
    size_t needed = 0;
    parlor_universe *universe = loaded("x = 1, y = 1\no!");
    REQUIRE(parlor_universe_set_states(universe, &area, states, 6, NULL) == PARLOR_ERROR_ARGUMENT);
    OK(parlor_universe_set_rule(universe, NULL, "Star Wars", NULL));
    OK(parlor_universe_set_states(universe, &area, states, 6, NULL));
    OK(parlor_universe_copy_states(universe, &area, back, sizeof back, NULL));
    REQUIRE(memcmp(back, states, 6) == 0 && parlor_universe_state_count(universe) == 4);
    OK(parlor_universe_copy_cells(universe, &area, back, sizeof back, NULL));
    REQUIRE(memcmp(back, "\0\1\1\1\0\1", 6) == 0 && population_of(universe) == 5);
    OK(parlor_universe_list_cells(universe, 2, cells, 4, &needed, NULL));
    REQUIRE(needed == 4 && memcmp(cells, (const int64_t[]){1, 5, 1, 6}, sizeof cells) == 0);
    OK(parlor_universe_set_state(universe, 9, 9, 3, NULL));
    OK(parlor_universe_get_state(universe, 9, 9, back, NULL));
    REQUIRE(back[0] == 3 &&
            parlor_universe_set_rule(universe, NULL, "Life", NULL) == PARLOR_ERROR_UNSUPPORTED);
    parlor_universe_free(universe);
}

static bool count_match(void *count, const parlor_area *area, uint64_t phase, parlor_symmetry symmetry) {
    REQUIRE(area->width == 3 && area->height == 3 && phase < 2 && symmetry < 8);
    ++*(int *)count;
    return true;
}

static void the_r_pentomino_gives_its_cells_and_its_gliders(void) {
    int64_t cells[2 * 116];
    int gliders = 0;
    parlor_universe *pentomino = loaded("x = 3, y = 3\nb2o$2o$bo!");
    parlor_universe *glider = loaded("x = 3, y = 3\nbo$2bo$3o!");
    parlor_likeness likeness = PARLOR_LIKENESS_DIFFERENT;
    OK(parlor_universe_step(pentomino, 1000000, NULL, NULL, NULL));
    OK(parlor_universe_find(pentomino, glider, true, true, count_match, NULL, &gliders, NULL));
    OK(parlor_universe_list_cells(pentomino, 0, cells, 2 * 116, NULL, NULL));
    OK(parlor_universe_clear(glider, NULL, NULL));
    OK(parlor_universe_set_cells(glider, cells, 2 * 116, 1, NULL));
    OK(parlor_universe_compare(pentomino, glider, &likeness, NULL));
    REQUIRE(gliders == 6 && likeness == PARLOR_LIKENESS_SAME);
    parlor_universe_free(glider);
    parlor_universe_free(pentomino);
}

static void a_universe_is_pasted_on_itself_and_cut_apart(void) {
    uint64_t hashes[2];
    parlor_universe *pair = loaded("x = 3, y = 1\n3o!");
    parlor_universe *half = NULL;
    OK(parlor_universe_hash(pair, &hashes[0], NULL));
    OK(parlor_universe_paste(pair, pair, 10, 0, PARLOR_PASTE_OR, NULL));
    OK(parlor_universe_extract(pair, &(parlor_area){5, -5, 100, 100}, &half, NULL));
    OK(parlor_universe_hash(half, &hashes[1], NULL));
    REQUIRE(population_of(pair) == 6 && hashes[0] == hashes[1]);
    REQUIRE(parlor_universe_set_board(half, "8x8", NULL) == PARLOR_ERROR_ARGUMENT);
    OK(parlor_universe_shift(half, -10, 0, NULL));
    OK(parlor_universe_set_board(half, "8x8", NULL));
    parlor_universe_free(half);
    parlor_universe_free(pair);
}

static void one_variable_may_take_two_outputs(void) {
    size_t side;
    uint32_t zoom;
    parlor_universe *universe = loaded("x = 1, y = 1\no!");
    parlor_view *view = NULL;
    OK(parlor_view_new(universe, 7, 7, &view, NULL));
    OK(parlor_view_shape(view, &side, &side, &zoom, NULL));
    REQUIRE(side == 7);
    parlor_view_free(view);
    parlor_universe_free(universe);
}

int main(void) {
    states_go_in_and_out();
    the_r_pentomino_gives_its_cells_and_its_gliders();
    a_universe_is_pasted_on_itself_and_cut_apart();
    one_variable_may_take_two_outputs();
    return 0;
}
