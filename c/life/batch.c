#include "life/batch.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/files.h"
#include "common/report.h"
#include "life/facts.h"
#include "life/progress.h"
#include "life/save.h"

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
    return status == PARLOR_OK;
}

// After Ctrl-C, the work so far goes to -o, if that was to hold the pattern.
static void keep_partial_run(const parlor_universe *universe, const life_options *options, bool saves) {
    const bool saved = saves && !is_standard_stream(options->output) && save_pattern(universe, options);
    char *generation = fact_text(universe, PARLOR_FACT_GENERATION);
    fprintf(stderr, PROGRAM ": stopped at generation %s%s\n", generation != NULL ? generation : "?",
            saved ? ", which is saved" : "");
    free(generation);
}

// Prints what was asked for in place of the pattern, to `path` or standard output. Returns the exit status.
static int print_report(const life_start *start, const life_options *options, const char *path) {
    output_file output;
    int status = EXIT_ERROR;
    if (output_open(&output, path) == 0 && options->task == TASK_INFO) {
        status = print_facts(output.stream, start->universe, options->json) ? EXIT_OK : EXIT_ERROR;
    }
    return finish_file(&output, status != EXIT_ERROR) ? status : EXIT_ERROR;
}

int run_batch(const life_start *start, const life_options *options) {
    // With a report, -o takes the pattern if it is named as one, and otherwise the report.
    const bool reports = options->task != TASK_PATTERN;
    const bool saves = !reports || names_a_pattern(options);
    const bool advanced =
        check_destination(start->universe, options, saves) && advance(start->universe, options->generations);
    int status = EXIT_ERROR;
    if (was_interrupted()) {
        keep_partial_run(start->universe, options, saves);
    } else if (advanced && (!saves || save_pattern(start->universe, options))) {
        status = reports ? print_report(start, options, saves ? NULL : options->output) : EXIT_OK;
    }
    return status;
}
