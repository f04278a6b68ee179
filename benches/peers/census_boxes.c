// Takes the census of each pattern in a 4x4 box, or of every STRIDE-th, and prints the totals. It uses only
// calls that every version has, so that the same source times any two builds.

#include <inttypes.h>
#include <parlor.h>
#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 4, CELLS = SIDE * SIDE };

static bool add_census(const parlor_options *options, unsigned cells, uint64_t *settled, uint64_t *objects) {
    parlor_universe *universe = NULL;
    parlor_report *report = NULL;
    bool ok = parlor_universe_new(options, &universe, NULL) == PARLOR_OK;
    for (int i = 0; ok && i < CELLS; i++) {
        ok = !(cells >> i & 1) ||
             parlor_universe_set_cell(universe, i % SIDE, i / SIDE, true, NULL) == PARLOR_OK;
    }
    ok = ok && parlor_universe_census(universe, 0, NULL, NULL, &report, NULL) == PARLOR_OK;
    *settled += parlor_report_is_answer(report);
    for (size_t i = 0; ok && i < parlor_report_object_count(report); i++) {
        uint64_t count = 0;
        ok = parlor_report_object(report, i, NULL, NULL, &count, NULL, NULL) == PARLOR_OK;
        *objects += count;
    }
    parlor_report_free(report);
    parlor_universe_free(universe);
    return ok;
}

int main(int argc, char **argv) {
    const unsigned stride = argc > 1 ? (unsigned)strtoul(argv[1], NULL, 10) : 1;
    uint64_t settled = 0;
    uint64_t objects = 0;
    parlor_options *options = NULL;
    bool ok = stride > 0 && parlor_options_new(&options, NULL) == PARLOR_OK &&
              parlor_options_set_board(options, "plane", NULL) == PARLOR_OK;
    for (unsigned cells = 0; ok && cells < 1U << CELLS; cells += stride) {
        ok = add_census(options, cells, &settled, &objects);
    }
    parlor_options_free(options);
    printf("%" PRIu64 " settle into %" PRIu64 " objects\n", settled, objects);
    return ok ? 0 : 1;
}
