#include "life/analyse.h"

#include <stdio.h>
#include <string.h>

#include "common/files.h"
#include "common/report.h"
#include "life/progress.h"
#include "life/save.h"
#include "life/stream.h"

// NULL after a message, or after Ctrl-C.
static parlor_report *analyse(const parlor_universe *universe, const life_options *options) {
    progress_meter meter;
    parlor_report *found = NULL;
    parlor_error *error = NULL;
    progress_begin(&meter, options->task == TASK_IDENTIFY ? "identifying" : "counting");
    if (options->task == TASK_IDENTIFY) {
        parlor_universe_identify(universe, options->limit, progress_report, &meter, &found, &error);
    } else if (options->soups == 0) {
        parlor_universe_census(universe, options->limit, progress_report, &meter, &found, &error);
    } else {
        parlor_universe_census_soups(universe, options->seed, options->soups, options->density,
                                     options->limit, progress_report, &meter, &found, &error);
    }
    progress_end(&meter);
    if (was_interrupted()) {
        parlor_error_free(error);
    } else {
        report_error(PROGRAM, NULL, error);
    }
    return found;
}

static void explain_no_answer(const parlor_report *found) {
    const char *kind = parlor_report_fact(found, "kind");
    if (strcmp(kind, "undecided") == 0) {
        fprintf(stderr, PROGRAM ": undecided at generation %s; to look further, give a larger --limit\n",
                parlor_report_fact(found, "examined to"));
    } else {
        fprintf(stderr, PROGRAM ": this is a %s, which never settles; --identify tells more\n", kind);
    }
}

int print_analysis(const parlor_universe *universe, const life_options *options, const char *path) {
    parlor_report *found = analyse(universe, options);
    int status = EXIT_ERROR;
    if (found != NULL) {
        const char *text = options->json ? parlor_report_json(found) : parlor_report_text(found);
        output_file output;
        const bool written = output_open(&output, path) == 0 && output_write(&output, text, strlen(text));
        if (finish_file(&output, written)) {
            status = parlor_report_is_answer(found) ? EXIT_OK : EXIT_NEGATIVE;
        }
    }
    if (status == EXIT_NEGATIVE) {
        explain_no_answer(found);
    }
    parlor_report_free(found);
    return status;
}

bool print_populations(parlor_universe *universe, const char *generations, const char *path) {
    output_stream stream;
    parlor_error *error = NULL;
    if (stream_open(&stream, path, "running")) {
        parlor_universe_write_populations(universe, generations, stream_write, stream_progress, &stream,
                                          &error);
    }
    return stream_close(&stream, error);
}
