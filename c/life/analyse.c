#include "life/analyse.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/files.h"
#include "common/report.h"
#include "life/facts.h"
#include "life/progress.h"
#include "life/save.h"
#include "life/stream.h"

static void report_unless_interrupted(parlor_error *error) {
    if (was_interrupted()) {
        parlor_error_free(error);
    } else {
        report_error(PROGRAM, NULL, error);
    }
}

// NULL after a message, or after a signal.
static parlor_report *analyse(const parlor_universe *universe, const life_options *options) {
    progress_meter meter;
    parlor_report *found = NULL;
    parlor_error *error = NULL;
    const bool counts = options->task == TASK_CENSUS;
    const uint32_t extras = counts ? PARLOR_ANALYSE_CENSUS : options->dynamics ? PARLOR_ANALYSE_DYNAMICS : 0;
    progress_begin(&meter, counts ? "counting" : "identifying");
    parlor_universe_analyse(universe, extras, options->limit, options->max_population, progress_report,
                            &meter, &found, &error);
    progress_end(&meter);
    report_unless_interrupted(error);
    return found;
}

// The census of the first `*counted` soups, which are all of them unless it was stopped. NULL if none.
static parlor_report *search(const parlor_universe *universe, const life_options *options,
                             uint64_t *counted) {
    progress_meter meter;
    parlor_tally *tally = NULL;
    parlor_report *found = NULL;
    parlor_error *error = NULL;
    progress_begin(&meter, "counting");
    if (parlor_tally_new(universe, options->seed, options->density, options->limit, options->max_population,
                         &tally, &error) == PARLOR_OK) {
        parlor_tally_run(tally, options->soups, progress_report, &meter, &error);
    }
    progress_end(&meter);
    report_unless_interrupted(error);
    *counted = parlor_tally_soups(tally);
    if (*counted > 0 && parlor_tally_report(tally, &found, &error) != PARLOR_OK) {
        report_error(PROGRAM, NULL, error);
    }
    parlor_tally_free(tally);
    return found;
}

static void explain_stopped_search(const life_options *options, uint64_t counted) {
    fprintf(stderr,
            PROGRAM ": stopped, so this is the census of the first %" PRIu64 " of %" PRIu64
                    " soups; for the rest, give --seed %" PRIu64 " --soups %" PRIu64 "\n",
            counted, options->soups, options->seed + counted, options->soups - counted);
}

static void explain_no_answer(const parlor_report *found, const life_options *options) {
    const char *kind = parlor_report_fact(found, "kind");
    if (strcmp(kind, "undecided") == 0) {
        fprintf(stderr, PROGRAM ": undecided at generation %s; to look further, give a larger --limit%s\n",
                parlor_report_fact(found, "examined to"),
                options->max_population != 0 ? " or --max-population" : "");
    } else {
        fprintf(stderr, PROGRAM ": this is a %s, which never settles; --identify tells more\n", kind);
    }
}

int print_analysis(const parlor_universe *universe, const life_options *options, const char *path) {
    uint64_t counted = 0;
    const bool searches = options->task == TASK_CENSUS && options->soups > 0;
    parlor_report *found = searches ? search(universe, options, &counted) : analyse(universe, options);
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
        explain_no_answer(found, options);
    } else if (status == EXIT_OK && searches && counted < options->soups) {
        explain_stopped_search(options, counted);
        status = EXIT_ERROR;
    }
    parlor_report_free(found);
    return status;
}

static void explain_stopped_rows(const parlor_universe *universe) {
    char *generation = fact_text(universe, PARLOR_FACT_GENERATION);
    fprintf(stderr, PROGRAM ": the populations up to generation %s are saved\n",
            generation != NULL ? generation : "?");
    free(generation);
}

bool print_populations(parlor_universe *universe, const char *generations, const char *path) {
    output_stream stream;
    parlor_error *error = NULL;
    parlor_status status = PARLOR_ERROR_IO;
    if (stream_open(&stream, path, "running")) {
        status = parlor_universe_write_populations(universe, generations, stream_write, stream_progress,
                                                   &stream, &error);
    }
    // Rows are whole, so those of a run that could not go on are worth keeping.
    const bool stopped = status != PARLOR_OK && status != PARLOR_ERROR_ARGUMENT && status != PARLOR_ERROR_IO;
    const bool kept = stream_close_keeping(&stream, error, status == PARLOR_OK || stopped);
    if (kept && stopped && !is_standard_stream(path)) {
        explain_stopped_rows(universe);
    }
    return kept && !stopped;
}
