#include "life/analyse.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/files.h"
#include "common/progress.h"
#include "common/report.h"
#include "life/facts.h"
#include "life/save.h"
#include "life/stream.h"

static bool is_soup(const life_options *options) { return options->random || options->soup != NULL; }

// NULL after a message, or after a signal.
static parlor_report *analyse(const parlor_universe *universe, const life_options *options) {
    progress_meter meter;
    parlor_report *found = NULL;
    parlor_error *error = NULL;
    const bool counts = options->task == TASK_CENSUS;
    const uint32_t census = is_soup(options) ? PARLOR_ANALYSE_SOUP : PARLOR_ANALYSE_CENSUS;
    const uint32_t extras = counts ? census : options->dynamics ? PARLOR_ANALYSE_DYNAMICS : 0;
    progress_begin(&meter, counts ? "counting" : "identifying");
    parlor_universe_analyse(universe, extras, options->limit, options->max_population, progress_report,
                            &meter, &found, &error);
    progress_end(&meter);
    report_unless_interrupted(PROGRAM, error);
    return found;
}

static void explain_no_answer(const parlor_report *found, const life_options *options) {
    if (parlor_report_kind(found) == PARLOR_KIND_UNDECIDED) {
        fprintf(stderr, PROGRAM ": undecided at generation %s; to look further, give a larger --limit%s\n",
                parlor_report_value(found, PARLOR_KEY_EXAMINED_TO),
                options->max_population != 0 ? " or --max-population" : "");
    } else {
        fprintf(stderr, PROGRAM ": this is a %s, which never settles; --identify tells more\n",
                parlor_report_value(found, PARLOR_KEY_KIND));
    }
}

static bool is_census_of_dead_soup(const parlor_report *found, const life_options *options) {
    return is_soup(options) && options->task == TASK_CENSUS && parlor_report_object_count(found) == 0;
}

bool print_found(const parlor_report *found, bool json, const char *path) {
    const char *text = json ? parlor_report_json(found) : parlor_report_text(found);
    output_file output;
    const bool written = output_open(&output, path) == 0 && output_write(&output, text, strlen(text));
    return finish_file(&output, written);
}

int print_analysis(const parlor_universe *universe, const life_options *options, const char *path) {
    parlor_report *found = analyse(universe, options);
    int status = EXIT_ERROR;
    if (found != NULL && print_found(found, options->json, path)) {
        status = parlor_report_is_answer(found) ? EXIT_OK : EXIT_NEGATIVE;
    }
    if (status == EXIT_NEGATIVE) {
        explain_no_answer(found, options);
    } else if (status == EXIT_OK && is_census_of_dead_soup(found, options)) {
        report(PROGRAM, NULL, "the soup dies out, so there are no objects");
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
