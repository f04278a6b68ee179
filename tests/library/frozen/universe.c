// A universe from its making to its end.

#include <string.h>

#include "check.h"
#include "parlor.h"

static const char GLIDER[] = "x = 3, y = 3\nbo$2bo$3o!";

static bool says(const parlor_universe *universe, parlor_fact fact, const char *expected) {
    char text[200];
    size_t needed = 0;
    OK(parlor_universe_describe(universe, fact, NULL, 0, &needed, NULL));
    OK(parlor_universe_describe(universe, fact, text, needed, NULL, NULL));
    return needed == strlen(expected) + 1 && strcmp(text, expected) == 0;
}

static bool is_area(parlor_area area, int64_t x, int64_t y, int64_t width, int64_t height) {
    return area.x == x && area.y == y && area.width == width && area.height == height;
}

static void a_blinker_turns_across_the_edges_of_the_torus(void) {
    parlor_universe *universe = NULL;
    parlor_area area;
    bool alive = false;
    OK(parlor_universe_new(NULL, &universe, NULL));
    OK(parlor_universe_board(universe, &area, NULL));
    REQUIRE(is_area(area, -40, -12, 80, 25));
    OK(parlor_universe_bounds(universe, &area, NULL));
    REQUIRE(is_area(area, 0, 0, 0, 0));
    OK(parlor_universe_set_cell(universe, 38, 12, true, NULL));
    OK(parlor_universe_set_cell(universe, 39, 12, true, NULL));
    OK(parlor_universe_set_cell(universe, -40, 12, true, NULL));
    OK(parlor_universe_step(universe, 1, NULL, NULL, NULL));
    OK(parlor_universe_get_cell(universe, 39, -12, &alive, NULL));
    REQUIRE(alive);
    OK(parlor_universe_get_cell(universe, -40, 12, &alive, NULL));
    REQUIRE(!alive);

    const parlor_area corner = {38, 11, 3, 3};
    uint8_t cells[9];
    OK(parlor_universe_copy_cells(universe, &corner, cells, sizeof cells, NULL));
    REQUIRE(memcmp(cells, (uint8_t[]){0, 1, 0, 0, 1, 0, 0, 0, 0}, sizeof cells) == 0);
    parlor_universe_free(universe);
}

static void a_clone_runs_alone_and_past_64_bits(void) {
    parlor_universe *original = NULL;
    parlor_universe *clone = NULL;
    parlor_area area;
    uint64_t count = 0;
    OK(parlor_universe_load(NULL, GLIDER, strlen(GLIDER), &original, NULL));
    OK(parlor_universe_step(original, 4, NULL, NULL, NULL));
    OK(parlor_universe_clone(original, &clone, NULL));
    OK(parlor_universe_step_text(clone, "2^70", NULL, NULL, NULL));
    OK(parlor_universe_bounds(original, &area, NULL));
    REQUIRE(is_area(area, 1, 1, 3, 3));
    OK(parlor_universe_generation(original, &count, NULL));
    REQUIRE(count == 4);
    parlor_universe_free(original);

    REQUIRE(parlor_universe_generation(clone, &count, NULL) == PARLOR_ERROR_OVERFLOW);
    REQUIRE(parlor_universe_bounds(clone, &area, NULL) == PARLOR_ERROR_OVERFLOW);
    REQUIRE(says(clone, PARLOR_FACT_GENERATION, "1180591620717411303428"));
    REQUIRE(says(clone, PARLOR_FACT_BOUNDS, "295147905179352825857 295147905179352825857 3 3"));
    REQUIRE(says(clone, PARLOR_FACT_POPULATION, "5") && says(clone, PARLOR_FACT_BOARD, "plane"));
    REQUIRE(says(clone, PARLOR_FACT_NOTES, "") && says(clone, PARLOR_FACT_FORMAT, "rle"));
    parlor_universe_free(clone);
}

static bool read_one_byte(void *context, void *buffer, size_t capacity, size_t *length) {
    const char **rest = context;
    *length = **rest != '\0' && capacity > 0;
    memcpy(buffer, *rest, *length);
    *rest += *length;
    return true;
}

static void options_win_over_a_streamed_file(void) {
    const char *rest = "..#\n.##\n";
    parlor_options *options = NULL;
    parlor_universe *universe = NULL;
    OK(parlor_options_new(&options, NULL));
    OK(parlor_options_set_rule(options, "HighLife", NULL));
    OK(parlor_options_set_board(options, "P10,8", NULL));
    OK(parlor_options_set_read_as(options, "grid", NULL));
    OK(parlor_options_set_live(options, "#", NULL));
    OK(parlor_options_set_engine(options, "dense", NULL));
    OK(parlor_options_set_threads(options, 1, NULL));
    OK(parlor_options_set_memory(options, 1 << 24, NULL));
    REQUIRE(parlor_options_set_board(options, "wide", NULL) != PARLOR_OK);
    OK(parlor_universe_read(options, read_one_byte, &rest, &universe, NULL));
    parlor_options_free(options);
    REQUIRE(says(universe, PARLOR_FACT_RULE, "B36/S23") &&
            says(universe, PARLOR_FACT_BOARD, "10x8 with dead edges"));
    REQUIRE(says(universe, PARLOR_FACT_BOUNDS, "-4 -4 2 2") && says(universe, PARLOR_FACT_FORMAT, "rle"));
    OK(parlor_universe_randomize(universe, 1, 1.0, NULL));
    REQUIRE(says(universe, PARLOR_FACT_POPULATION, "80"));
    parlor_universe_free(universe);
}

int main(void) {
    char major[20];
    snprintf(major, sizeof major, "%d.", PARLOR_VERSION_MAJOR);
    REQUIRE(strncmp(parlor_version(), major, strlen(major)) == 0);
    a_blinker_turns_across_the_edges_of_the_torus();
    a_clone_runs_alone_and_past_64_bits();
    options_win_over_a_streamed_file();
    return 0;
}
