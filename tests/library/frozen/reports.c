#include <math.h>
#include <string.h>

#include "check.h"
#include "parlor.h"

// The start of what was written, and the length of it all.
typedef struct {
    char start[64];
    size_t length;
    size_t room;
} sink;

static bool collect(void *context, const void *bytes, size_t length) {
    sink *output = context;
    for (size_t i = 0; i < length && output->length + i + 1 < sizeof output->start; i++) {
        output->start[output->length + i] = ((const char *)bytes)[i];
    }
    output->length += length;
    return output->length <= output->room;
}

static bool cancel(void *context, double done) {
    (void)context;
    (void)done;
    return false;
}

static bool has_fact(const parlor_report *report, const char *key, const char *value) {
    const char *fact = parlor_report_fact(report, key);
    return fact != NULL && strcmp(fact, value) == 0;
}

static void check_identify(const parlor_universe *r_pentomino) {
    parlor_report *report = NULL;
    REQUIRE(parlor_universe_identify(r_pentomino, 0, NULL, NULL, &report, NULL) == PARLOR_OK);
    REQUIRE(parlor_report_is_answer(report) && has_fact(report, "settles at", "1103"));
    REQUIRE(parlor_report_fact(report, "period") == NULL && parlor_report_object_count(report) == 0);
    REQUIRE(strstr(parlor_report_text(report), "population: 116\n") != NULL);
    REQUIRE(strstr(parlor_report_json(report), "\"settles_at\":\"1103\"") != NULL);
    parlor_report_free(report);
    REQUIRE(parlor_universe_identify(r_pentomino, 50, NULL, NULL, &report, NULL) == PARLOR_OK);
    REQUIRE(!parlor_report_is_answer(report) && has_fact(report, "kind", "undecided"));
    parlor_report_free(report);
}

static void check_typed_facts(void) {
    parlor_universe *gun = NULL;
    parlor_report *report = NULL;
    const char *name = NULL;
    int64_t number = 0;
    uint64_t count = 0;
    REQUIRE(parlor_universe_from_name(NULL, "Gosper glider gun", &gun, NULL) == PARLOR_OK);
    REQUIRE(parlor_universe_identify(gun, 0, NULL, NULL, &report, NULL) == PARLOR_OK);
    REQUIRE(parlor_report_kind(report) == PARLOR_KIND_GUN && parlor_report_kind(NULL) == PARLOR_KIND_NONE);
    REQUIRE(strcmp(parlor_report_value(report, PARLOR_KEY_KIND), "gun") == 0);
    REQUIRE(strcmp(parlor_report_facts(report), parlor_report_text(report)) == 0);
    REQUIRE(parlor_report_integer(report, PARLOR_KEY_PERIOD, 0, &number, NULL) == PARLOR_OK && number == 30);
    REQUIRE(parlor_report_integer(report, PARLOR_KEY_PERIOD, 1, &number, NULL) == PARLOR_ERROR_ARGUMENT);
    REQUIRE(parlor_report_value(report, PARLOR_KEY_SPEED) == NULL);
    REQUIRE(isnan(parlor_report_real(report, PARLOR_KEY_HEAT)) && parlor_report_emission_count(report) == 1);
    REQUIRE(parlor_report_emission(report, 0, NULL, &name, &count, NULL, NULL, NULL, NULL) == PARLOR_OK);
    REQUIRE(strcmp(name, "glider") == 0 && count == 1);
    parlor_report_free(report);
    REQUIRE(parlor_universe_info(gun, &report, NULL) == PARLOR_OK);
    REQUIRE(parlor_report_integer(report, PARLOR_KEY_BOUNDS, 2, &number, NULL) == PARLOR_OK && number == 36);
    parlor_report_free(report);
    parlor_universe_free(gun);
}

static void check_census(const parlor_universe *r_pentomino) {
    parlor_report *report = NULL;
    const char *apgcode = NULL;
    const char *name = NULL;
    uint64_t count = 0;
    REQUIRE(parlor_universe_census(r_pentomino, 0, NULL, NULL, &report, NULL) == PARLOR_OK);
    REQUIRE(parlor_report_object_count(report) == 7);
    REQUIRE(parlor_report_object(report, 1, &apgcode, &name, &count, NULL, NULL) == PARLOR_OK);
    REQUIRE(strcmp(apgcode, "xq4_153") == 0 && strcmp(name, "glider") == 0 && count == 6);
    REQUIRE(parlor_report_object(report, 7, NULL, NULL, NULL, NULL, NULL) == PARLOR_ERROR_ARGUMENT);
    parlor_report_free(report);
}

static void check_soups(const parlor_universe *life) {
    parlor_report *report = NULL;
    uint64_t seed = 0;
    REQUIRE(parlor_universe_census_soups(life, 500, 40, 0.5, 0, NULL, NULL, &report, NULL) == PARLOR_OK);
    REQUIRE(parlor_report_object(report, 0, NULL, NULL, NULL, &seed, NULL) == PARLOR_OK);
    REQUIRE(has_fact(report, "soups", "40") && seed >= 500 && seed < 540);
    parlor_report_free(report);
    REQUIRE(parlor_universe_census_soups(life, 0, UINT64_MAX, 0.5, 0, cancel, NULL, &report, NULL) ==
            PARLOR_ERROR_CANCELLED);
    REQUIRE(report == NULL);
    REQUIRE(parlor_universe_census_soups(life, 0, 40, 1.5, 0, NULL, NULL, &report, NULL) ==
            PARLOR_ERROR_ARGUMENT);
    REQUIRE(parlor_universe_census_soups(life, UINT64_MAX, 2, 0.5, 0, NULL, NULL, &report, NULL) ==
            PARLOR_ERROR_ARGUMENT);
}

static void check_extras(const parlor_universe *r_pentomino) {
    parlor_report *report = NULL;
    size_t object = 0;
    size_t needed = 0;
    uint64_t period = 9;
    int64_t cells[10];
    int64_t dx = 9;
    REQUIRE(parlor_universe_analyse(r_pentomino, PARLOR_ANALYSE_OCCURRENCES, 0, 0, NULL, NULL, &report,
                                    NULL) == PARLOR_OK);
    REQUIRE(parlor_report_motion(report, &period, &dx, NULL, NULL) == PARLOR_OK && period == 0 && dx == 0);
    REQUIRE(parlor_report_occurrence_count(report) == 25);
    // The first glider comes after the eight blocks.
    REQUIRE(parlor_report_occurrence(report, 8, &object, &period, &dx, NULL, NULL) == PARLOR_OK);
    REQUIRE(object == 1 && period == 4 && dx * dx == 1);
    REQUIRE(parlor_report_occurrence_cells(report, 8, cells, 10, &needed, NULL) == PARLOR_OK && needed == 10);
    REQUIRE(parlor_report_occurrence_cells(report, 25, cells, 10, NULL, NULL) == PARLOR_ERROR_ARGUMENT);
    parlor_report_free(report);
    REQUIRE(parlor_universe_analyse(r_pentomino, 0, 0, 100, NULL, NULL, &report, NULL) == PARLOR_OK);
    REQUIRE(has_fact(report, "evidence", "the population has passed 100"));
    parlor_report_free(report);
    REQUIRE(parlor_universe_analyse(r_pentomino, 64, 0, 0, NULL, NULL, &report, NULL) ==
            PARLOR_ERROR_ARGUMENT);
    REQUIRE(parlor_universe_info(r_pentomino, &report, NULL) == PARLOR_OK);
    REQUIRE(has_fact(report, "population", "5") && has_fact(report, "board", "plane"));
    REQUIRE(strstr(parlor_report_json(report), "\"width\":\"3\",\"height\":\"3\"},\"rule\"") != NULL);
    parlor_report_free(report);
}

static void check_tally(const parlor_universe *life) {
    parlor_tally *tally = NULL;
    parlor_tally *part = NULL;
    parlor_report *in_parts = NULL;
    parlor_report *at_once = NULL;
    uint64_t first = 0;
    REQUIRE(parlor_tally_from_seeds(NULL, 500, 0.5, 1000000, 0, 0, &tally, NULL) == PARLOR_OK);
    REQUIRE(parlor_tally_run(tally, cancel, NULL, NULL) == PARLOR_ERROR_CANCELLED);
    REQUIRE(parlor_tally_next_soups(tally, 0, &first, NULL, NULL) == PARLOR_OK);
    REQUIRE(parlor_tally_part(tally, first, 3, &part, NULL) == PARLOR_OK);
    REQUIRE(parlor_tally_run(part, NULL, NULL, NULL) == PARLOR_OK);
    REQUIRE(parlor_tally_merge(tally, part, NULL) == PARLOR_OK);
    REQUIRE(parlor_tally_merge(tally, part, NULL) == PARLOR_ERROR_INPUT);
    REQUIRE(parlor_tally_merge(tally, tally, NULL) == PARLOR_ERROR_ARGUMENT);
    REQUIRE(parlor_tally_soup_count(tally) + parlor_tally_soups_left(tally) == 1000000);
    REQUIRE(parlor_tally_census(tally, &in_parts, NULL) == PARLOR_OK);
    REQUIRE(parlor_universe_census_soups(life, 500, first + 3 - 500, 0.5, 0, NULL, NULL, &at_once, NULL) ==
            PARLOR_OK);
    REQUIRE(strcmp(parlor_report_json(in_parts), parlor_report_json(at_once)) == 0);
    REQUIRE(strcmp(parlor_report_object_soup(in_parts, 0, 0), "500") == 0);
    parlor_report_free(in_parts);
    parlor_report_free(at_once);
    parlor_tally_free(tally);
    parlor_tally_free(part);
}

static void check_pictures(const parlor_universe *universe) {
    sink png = {.room = SIZE_MAX};
    sink gif = {.room = SIZE_MAX};
    sink full = {.room = 10};
    parlor_options *options = NULL;
    REQUIRE(parlor_options_new(&options, NULL) == PARLOR_OK);
    REQUIRE(parlor_options_set_picture(options, 3, 0, NULL) == PARLOR_OK);
    REQUIRE(parlor_options_set_animation(options, "2", 20, NULL) == PARLOR_OK);
    REQUIRE(parlor_universe_write_png(universe, options, collect, NULL, &png, NULL) == PARLOR_OK);
    // Three cells and a margin of two each side, in the low byte of the header's width.
    REQUIRE(memcmp(png.start, "\x89PNG", 4) == 0 && png.start[19] == 7 * 3);
    REQUIRE(parlor_universe_write_gif(universe, options, "10", collect, NULL, &gif, NULL) == PARLOR_OK);
    REQUIRE(memcmp(gif.start, "GIF89a", 6) == 0);
    REQUIRE(parlor_universe_write_png(universe, NULL, collect, NULL, &full, NULL) == PARLOR_ERROR_IO);
    REQUIRE(parlor_universe_write_gif(universe, NULL, "3", collect, NULL, &full, NULL) == PARLOR_ERROR_IO);
    parlor_options_free(options);
}

int main(void) {
    const char *rle = "b2o$2o$bo!";
    sink csv = {.room = SIZE_MAX};
    parlor_universe *universe = NULL;
    REQUIRE(parlor_universe_load(NULL, rle, strlen(rle), &universe, NULL) == PARLOR_OK);
    check_identify(universe);
    check_typed_facts();
    check_census(universe);
    check_soups(universe);
    check_extras(universe);
    check_tally(universe);
    check_pictures(universe);
    // None of those has moved it on from generation 0.
    REQUIRE(parlor_universe_write_populations(universe, "2", collect, NULL, &csv, NULL) == PARLOR_OK);
    REQUIRE(strcmp(csv.start, "generation,population\n0,5\n1,6\n2,7\n") == 0);
    parlor_universe_free(universe);
    return 0;
}
