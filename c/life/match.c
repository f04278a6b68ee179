#include "life/match.h"

#include <inttypes.h>
#include <stdio.h>

#include "common/files.h"
#include "common/progress.h"
#include "common/report.h"
#include "life/save.h"

typedef struct {
    progress_meter meter;
    FILE *stream;
    uint64_t count;
} listing;

static bool listing_progress(void *context, double done) {
    listing *list = context;
    return progress_report(&list->meter, done);
}

static bool print_place(void *context, const parlor_area *area, uint64_t phase, parlor_symmetry symmetry) {
    const char *const names[] = {"identity", "rotate-90", "rotate-180", "rotate-270",
                                 "flip-x",   "flip-y",    "swap-xy",    "swap-xy-flip"};
    listing *list = context;
    if (list->count++ == 0) {
        progress_end(&list->meter);
    }
    fprintf(list->stream, "%" PRId64 " %" PRId64 " %" PRId64 " %" PRId64 " %s phase %" PRIu64 "\n", area->x,
            area->y, area->width, area->height, names[symmetry], phase);
    return !was_interrupted();
}

static int print_places(FILE *stream, const parlor_universe *universe, const parlor_universe *sought) {
    listing list = {.stream = stream};
    parlor_error *error = NULL;
    progress_begin(&list.meter, "searching");
    const parlor_status status =
        parlor_universe_find(universe, sought, true, true, print_place, listing_progress, &list, &error);
    progress_end(&list.meter);
    if (status == PARLOR_OK && list.count == 0) {
        report(PROGRAM, NULL, "it occurs nowhere, in any orientation or phase");
    }
    report_unless_interrupted(PROGRAM, error);
    return status != PARLOR_OK ? EXIT_ERROR : list.count == 0 ? EXIT_NEGATIVE : EXIT_OK;
}

static int print_likeness(FILE *stream, const parlor_universe *universe, const parlor_universe *other) {
    const char *const answers[] = {
        [PARLOR_LIKENESS_SAME] = "same",
        [PARLOR_LIKENESS_SHIFTED] = "same but for a shift",
        [PARLOR_LIKENESS_TURNED] = "same but for a turn or a flip",
        [PARLOR_LIKENESS_DIFFERENT] = "different",
    };
    parlor_likeness likeness = PARLOR_LIKENESS_DIFFERENT;
    parlor_error *error = NULL;
    int status = EXIT_ERROR;
    if (parlor_universe_compare(universe, other, &likeness, &error) == PARLOR_OK) {
        fprintf(stream, "%s\n", answers[likeness]);
        status = likeness == PARLOR_LIKENESS_DIFFERENT ? EXIT_NEGATIVE : EXIT_OK;
    }
    report_error(PROGRAM, NULL, error);
    return status;
}

int print_match(const parlor_universe *universe, const parlor_universe *other, const life_options *options,
                const char *path) {
    output_file output;
    int status = EXIT_ERROR;
    if (output_open(&output, path) == 0) {
        status = options->task == TASK_FIND ? print_places(output.stream, universe, other)
                                            : print_likeness(output.stream, universe, other);
    }
    return finish_file(&output, status != EXIT_ERROR) ? status : EXIT_ERROR;
}
