#include "life/batch.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "common/files.h"
#include "common/progress.h"
#include "common/report.h"
#include "common/text.h"
#include "life/analyse.h"
#include "life/facts.h"
#include "life/match.h"
#include "life/picture.h"
#include "life/save.h"
#include "life/soups.h"

// Set aside during a run, so that one that takes all that the system gives can still be saved.
// Saving takes a copy of the cells, so under a limit on the address space that is a part of the limit.
static size_t reserve_bytes(void) {
    struct rlimit limit;
    const bool is_limited = getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
    return is_limited ? (size_t)(limit.rlim_cur / 4) : 1 << 20;
}

// Runs the generations that -g asks for. Whatever stops it leaves a whole one.
static parlor_status advance(parlor_universe *universe, const char *generations) {
    if (generations == NULL) {
        return PARLOR_OK;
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
    return status;
}

static bool save(const life_start *start, const life_options *options) {
    return options->picture != PICTURE_NONE ? save_picture(start, options)
                                            : save_pattern(start->universe, options);
}

// `elsewhere` is the file that holds the generation if -o does not, or "".
static void report_stop(const parlor_universe *universe, bool saved, const char *elsewhere) {
    char *generation = fact_text(universe, PARLOR_FACT_GENERATION);
    fprintf(stderr, PROGRAM ": stopped at generation %s%s", generation != NULL ? generation : "?",
            saved ? ", which is saved" : "");
    if (saved && elsewhere[0] != '\0') {
        fputs(" as ", stderr);
        print_escaped(stderr, elsewhere);
    }
    fputc('\n', stderr);
    free(generation);
}

// The work of a run that was stopped goes to -o, or else beside it.
static void keep_work(const life_start *start, const life_options *options) {
    char elsewhere[PATH_MAX] = "";
    const bool saved = save(start, options) || save_beside(start->universe, options->output, elsewhere);
    report_stop(start->universe, saved, elsewhere);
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
    } else if (options->task == TASK_SOUPS) {
        status = print_soups(start, options, path);
    } else if (options->other != NULL) {
        status = print_match(start->universe, start->other, options, path);
    }
    return status;
}

static bool has_moved(const parlor_universe *universe, const char *generation_before) {
    char *generation = fact_text(universe, PARLOR_FACT_GENERATION);
    const bool moved =
        generation == NULL || generation_before == NULL || strcmp(generation, generation_before) != 0;
    free(generation);
    return moved;
}

// Runs to -g. Returns false if it did not get there, once any work that -o was to hold has been kept.
static bool run_or_keep(const life_start *start, const life_options *options, bool keeps, const char *path) {
    // Volatile, or the compiler would see that it is never used.
    void *volatile reserve = keeps ? malloc(reserve_bytes()) : NULL;
    char *before = fact_text(start->universe, PARLOR_FACT_GENERATION);
    parlor_status status = PARLOR_OK;
    if (options->task != TASK_POPULATIONS) {
        status = advance(start->universe, options->generations);
    } else if (!print_populations(start->universe, options->generations, path)) {
        status = PARLOR_ERROR_IO;
    }
    free(reserve);
    const bool is_stopped = was_interrupted() || status == PARLOR_ERROR_MEMORY;
    if (keeps && (is_stopped || (status != PARLOR_OK && has_moved(start->universe, before)))) {
        keep_work(start, options);
    } else if (is_stopped) {
        report_stop(start->universe, false, "");
    }
    free(before);
    return status == PARLOR_OK && !is_stopped;
}

// The markings of History and its like cost speed, and most answers are of the live cells alone.
static bool skip_unseen_markings(const life_start *start, const life_options *options, bool saves) {
    const bool are_seen =
        options->task == TASK_COMPARE || (saves && saves_every_state(start->universe, options));
    parlor_error *error = NULL;
    const bool sound = are_seen || parlor_universe_skip_markings(start->universe, &error) == PARLOR_OK;
    report_error(PROGRAM, NULL, error);
    return sound;
}

// Runs to -g, and gives what is asked of the generation there. Returns the exit status.
static int run_and_report(const life_start *start, const life_options *options, bool saves,
                          const char *path) {
    const bool keeps = saves && !is_standard_stream(options->output);
    const bool done = skip_unseen_markings(start, options, saves) &&
                      run_or_keep(start, options, keeps, path) && (!saves || save(start, options));
    int status = EXIT_ERROR;
    if (done && keeps && was_interrupted()) {
        report_stop(start->universe, true, "");
    } else if (done) {
        status = print_report(start, options, path);
    }
    return status;
}

bool batch_saves(const life_options *options) {
    return options->task == TASK_PATTERN || names_a_pattern(options);
}

bool batch_is_ready(const life_start *start, const life_options *options) {
    const char *refusal = NULL;
    if (options->other != NULL && would_replace(options->output, options->other)) {
        refusal = "this is the second pattern, and would be replaced; give -o another name";
    } else if (options->soups_from != NULL && would_replace(options->output, options->soups_from)) {
        refusal = "this is the input, and the census would replace it; give -o another name";
    } else if (options->task == TASK_SOUPS && !options->random && batch_saves(options)) {
        refusal = "a search gives a census, and this names a pattern; give -o another name";
    }
    if (refusal != NULL) {
        report(PROGRAM, options->output, refusal);
    }
    return refusal == NULL && (options->picture == PICTURE_NONE || prepare_picture(start, options)) &&
           check_destination(start->universe, options, batch_saves(options));
}

static bool set_fact(parlor_universe *universe, parlor_fact fact, const char *flag, const char *text) {
    parlor_error *error = NULL;
    const bool is_set =
        text == NULL || parlor_universe_set_description(universe, fact, text, &error) == PARLOR_OK;
    report_error(PROGRAM, flag, error);
    return is_set;
}

static bool set_comments(parlor_universe *universe, const text_list *comments) {
    char *lines = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&lines, &length);
    for (size_t i = 0; stream != NULL && i < comments->count; i++) {
        fprintf(stream, "%s%s", i > 0 ? "\n" : "", comments->values[i]);
    }
    const bool is_joined = stream != NULL && fclose(stream) == 0;
    report_file(PROGRAM, NULL, is_joined ? 0 : ENOMEM, NULL);
    const bool is_set = is_joined && set_fact(universe, PARLOR_FACT_COMMENTS, "--comment", lines);
    free(lines);
    return is_set;
}

static bool describe(parlor_universe *universe, const life_options *options) {
    return set_fact(universe, PARLOR_FACT_NAME, "--name", options->name) &&
           set_fact(universe, PARLOR_FACT_AUTHOR, "--author", options->author) &&
           (options->comments.count == 0 || set_comments(universe, &options->comments));
}

int run_batch(const life_start *start, const life_options *options) {
    const bool reports = options->task != TASK_PATTERN;
    const bool saves = batch_saves(options);
    const bool ready = batch_is_ready(start, options) && describe(start->universe, options);
    int status = EXIT_ERROR;
    if (ready && options->picture != PICTURE_GIF) {
        status = run_and_report(start, options, saves, saves ? NULL : options->output);
    } else if (ready && save_picture(start, options)) {
        // A GIF shows the way to -g, so it is drawn first.
        status = reports ? run_and_report(start, options, false, NULL) : EXIT_OK;
    }
    return status;
}
