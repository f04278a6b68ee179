#include "search/run.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>

#include "common/files.h"
#include "common/progress.h"
#include "common/report.h"
#include "files/lock.h"
#include "search/start.h"

enum { SECONDS_BETWEEN_SAVES = 60, SECONDS_TO_FIRST_PARTIAL = 15, LONGEST_LINE = 256 };

typedef struct {
    const search_options *options;
    const search_helpers *helpers;
    parlor_search *search;
    char goal[LONGEST_LINE];
    progress_meter meter;
    double next_save;     // In seconds from the start.
    double next_partial;  // Likewise.
    uint64_t found;
    bool has_failed;  // After a message.
} running_search;

static bool write_stream(void *context, const void *bytes, size_t length) {
    return fwrite(bytes, 1, length, context) == length;
}

// False after a message.
static bool save(running_search *run) {
    const char *path = run->options->checkpoint;
    if (path == NULL) {
        return true;
    }
    output_file output;
    parlor_error *error = NULL;
    const bool sound = output_open_verbatim(&output, path) == 0 &&
                       parlor_search_write(run->search, "json", output_write, &output, &error) == PARLOR_OK &&
                       output_commit(&output) == 0;
    if (!sound) {
        progress_end(&run->meter);
    }
    report_file(SEARCH_PROGRAM, path, output.fault, error);
    output_abandon(&output);
    return sound;
}

// It goes with the messages, since standard output has only what has been checked.
static void show_partial(running_search *run) {
    parlor_universe *partial = NULL;
    parlor_search_partial(run->search, &partial, NULL);
    if (partial != NULL) {
        progress_end(&run->meter);
        parlor_universe_write(partial, "rle", write_stream, NULL, stderr, NULL);
    }
    parlor_universe_free(partial);
}

static void show_activity(running_search *run, double seconds) {
    char activity[LONGEST_LINE] = "";
    char line[LONGEST_LINE];
    parlor_search_describe(run->search, "activity", activity, sizeof activity, NULL, NULL);
    snprintf(line, sizeof line, "%.0f s, %.46s", seconds, activity);
    progress_show(&run->meter, line);
    if (seconds >= run->next_partial && progress_is_watched()) {
        run->next_partial = 2 * seconds;
        show_partial(run);
    }
}

// A parlor_progress_fn whose context is a running_search.
static bool keep_going(void *context, double done) {
    (void)done;
    running_search *run = context;
    const double seconds = seconds_now() - run->meter.started;
    if (run->helpers != NULL) {
        run->helpers->attend(run->helpers->context, run->search);
    }
    if (progress_is_due(&run->meter)) {
        show_activity(run, seconds);
    }
    if (seconds >= run->next_save) {
        // A save that fails has been reported, and the next may do better.
        save(run);
        run->next_save = seconds_now() - run->meter.started + SECONDS_BETWEEN_SAVES;
    }
    return !was_interrupted();
}

static void print_solution(running_search *run, const parlor_universe *solution) {
    parlor_error *error = NULL;
    progress_end(&run->meter);
    if (run->found++ > 0) {
        putchar('\n');
    }
    const parlor_status status = parlor_universe_write(solution, "rle", write_stream, NULL, stdout, &error);
    run->has_failed = status != PARLOR_OK || fflush(stdout) != 0;
    report_file(SEARCH_PROGRAM, "standard output", run->has_failed && ferror(stdout) ? errno : 0, error);
}

// Returns the status of the last call.
static parlor_status print_solutions(running_search *run, parlor_error **error) {
    parlor_status status = PARLOR_OK;
    bool has_more = true;
    while (has_more && status == PARLOR_OK && !run->has_failed) {
        parlor_universe *solution = NULL;
        status = parlor_search_next(run->search, keep_going, run, &solution, error);
        has_more = solution != NULL;
        if (has_more) {
            print_solution(run, solution);
            status = keep_going(run, 0) ? PARLOR_OK : PARLOR_ERROR_CANCELLED;
        }
        parlor_universe_free(solution);
    }
    return status;
}

static void report_giving_up(running_search *run, const parlor_error *error) {
    show_partial(run);
    fprintf(stderr, SEARCH_PROGRAM ": gave up after %.1f s", seconds_now() - run->meter.started);
    if (run->found > 0) {
        fprintf(stderr, " with %" PRIu64 " found", run->found);
    }
    if (!was_interrupted()) {
        fprintf(stderr, ": %s", parlor_error_message(error));
    }
    fputs(run->options->checkpoint != NULL ? "; run it again to go on\n" : "\n", stderr);
}

static void report_end(const running_search *run) {
    if (run->found == 0) {
        fprintf(stderr, SEARCH_PROGRAM ": there is no %s\n", run->goal);
    } else if (flags_given(&run->options->line, "smallest") != NULL) {
        report(SEARCH_PROGRAM, NULL, "there is none smaller than the last");
    } else if (run->found > 1 || flags_given(&run->options->line, "all") != NULL) {
        fprintf(stderr, SEARCH_PROGRAM ": there are no more than these %" PRIu64 "\n", run->found);
    }
}

static int solve(running_search *run) {
    parlor_error *error = NULL;
    const parlor_status status = print_solutions(run, &error);
    progress_end(&run->meter);
    if (run->helpers != NULL) {
        run->helpers->recall(run->helpers->context, run->search);
    }
    const bool is_sound = save(run) && !run->has_failed;
    int exit_status = EXIT_ERROR;
    if (status == PARLOR_OK && is_sound) {
        report_end(run);
        exit_status = run->found > 0 ? EXIT_OK : EXIT_NEGATIVE;
    } else if (status == PARLOR_ERROR_CANCELLED && is_sound) {
        report_giving_up(run, error);
        exit_status = EXIT_GAVE_UP;
    } else if (status != PARLOR_OK && status != PARLOR_ERROR_CANCELLED) {
        report_note(SEARCH_PROGRAM, NULL, error);
    }
    parlor_error_free(error);
    return exit_status;
}

static int run_started(running_search *run) {
    parlor_error *error = NULL;
    int status = EXIT_ERROR;
    if (run->options->writes_cnf) {
        const bool sound = parlor_search_write(run->search, "cnf", write_stream, stdout, &error) == PARLOR_OK;
        status = sound ? EXIT_OK : EXIT_ERROR;
    } else if (parlor_search_describe(run->search, "goal", run->goal, LONGEST_LINE, NULL, &error) ==
               PARLOR_OK) {
        progress_begin(&run->meter, "searching");
        // A file that cannot be written should show before there is work to lose.
        status = save(run) ? solve(run) : EXIT_ERROR;
    }
    report_error(SEARCH_PROGRAM, NULL, error);
    return status;
}

int search_run(const search_options *options, const search_helpers *helpers) {
    running_search run = {.options = options,
                          .helpers = helpers,
                          .next_save = SECONDS_BETWEEN_SAVES,
                          .next_partial = SECONDS_TO_FIRST_PARTIAL};
    files_lock lock = {0};
    const int fault = options->checkpoint != NULL ? files_lock_take(&lock, options->checkpoint) : 0;
    report_file(SEARCH_PROGRAM, options->checkpoint, fault, NULL);
    run.search = fault == 0 ? search_start(options) : NULL;
    const int status = run.search != NULL ? run_started(&run) : EXIT_ERROR;
    parlor_search_free(run.search);
    files_lock_release(&lock);
    return status;
}
