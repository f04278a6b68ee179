#include "life/batch.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/files.h"
#include "common/report.h"
#include "life/analyse.h"
#include "life/facts.h"
#include "life/picture.h"
#include "life/progress.h"
#include "life/save.h"

static void report_stop(const parlor_universe *universe, bool saved) {
    char *generation = fact_text(universe, PARLOR_FACT_GENERATION);
    fprintf(stderr, PROGRAM ": stopped at generation %s%s\n", generation != NULL ? generation : "?",
            saved ? ", which is saved" : "");
    free(generation);
}

// Runs the generations that -g asks for. Ctrl-C leaves a whole one.
static bool advance(parlor_universe *universe, const char *generations) {
    if (generations == NULL) {
        return true;
    }
    progress_meter meter;
    parlor_error *error = NULL;
    progress_begin(&meter, "running");
    const parlor_status status =
        parlor_universe_step_text(universe, generations, progress_report, &meter, &error);
    progress_end(&meter);
    if (status == PARLOR_ERROR_CANCELLED) {
        parlor_error_free(error);
    } else {
        report_error(PROGRAM, NULL, error);
    }
    if (status == PARLOR_ERROR_MEMORY) {
        report_stop(universe, false);
    }
    return status == PARLOR_OK;
}

static bool save(const life_start *start, const life_options *options) {
    return options->picture != PICTURE_NONE ? save_picture(start, options)
                                            : save_pattern(start->universe, options);
}

// Prints what was asked for in place of the pattern, to `path` or standard output. Returns the exit status.
static int print_report(const life_start *start, const life_options *options, const char *path) {
    int status = EXIT_OK;
    if (options->task == TASK_INFO) {
        output_file output;
        const bool printed =
            output_open(&output, path) == 0 && print_facts(output.stream, start->universe, options->json);
        status = finish_file(&output, printed) ? EXIT_OK : EXIT_ERROR;
    } else if (options->task == TASK_IDENTIFY || options->task == TASK_CENSUS) {
        status = print_analysis(start->universe, options, path);
    }
    return status;
}

// Runs to -g, and gives what is asked of the generation there. Returns the exit status.
static int run_and_report(const life_start *start, const life_options *options, bool saves,
                          const char *path) {
    const bool advanced = options->task == TASK_POPULATIONS
                              ? print_populations(start->universe, options->generations, path)
                              : advance(start->universe, options->generations);
    int status = EXIT_ERROR;
    if (was_interrupted()) {
        // The work so far goes to -o, if that was to hold the pattern.
        report_stop(start->universe, saves && !is_standard_stream(options->output) && save(start, options));
    } else if (advanced && (!saves || save(start, options))) {
        status = print_report(start, options, path);
    }
    return status;
}

int run_batch(const life_start *start, const life_options *options) {
    // With a report, -o takes the pattern if it is named as one, and otherwise the report.
    const bool reports = options->task != TASK_PATTERN;
    const bool saves = !reports || names_a_pattern(options);
    const bool ready = (options->picture == PICTURE_NONE || prepare_picture(start, options)) &&
                       check_destination(start->universe, options, saves);
    int status = EXIT_ERROR;
    if (ready && options->picture != PICTURE_GIF) {
        status = run_and_report(start, options, saves, saves ? NULL : options->output);
    } else if (ready && save_picture(start, options)) {
        // A GIF shows the way to -g, so it is drawn first.
        status = reports ? run_and_report(start, options, false, NULL) : EXIT_OK;
    }
    return status;
}
