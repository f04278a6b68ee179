#include "life/soups.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "common/progress.h"
#include "common/report.h"
#include "common/text.h"
#include "life/analyse.h"
#include "life/tallies.h"

enum { LONGEST_NEWS = 2048, LONGEST_STATE = 128, SECONDS_BETWEEN_LOG_LINES = 60 };

typedef struct {
    const life_options *options;
    parlor_tally *tally;
    progress_meter meter;
    bool talks;             // A plain run of seeds says nothing into a pipe, where scripts expect nothing.
    size_t news_told;       // The index of the next piece of news.
    uint64_t soups_before;  // What the tally held at the start.
    double next_save;       // In seconds.
    double next_log_line;
} soup_run;

// Moves past the news so far, and prints it if `aloud`.
static void take_news(soup_run *run, bool aloud) {
    char news[LONGEST_NEWS] = "";
    while (parlor_tally_news(run->tally, run->news_told, news, sizeof news, NULL, NULL) == PARLOR_OK &&
           news[0] != '\0') {
        run->news_told++;
        if (aloud) {
            progress_end(&run->meter);
            report(PROGRAM, NULL, news);
        }
    }
}

static void describe_state(const soup_run *run, char state[LONGEST_STATE]) {
    const struct {
        const char *name;
        double seconds;
    } units[] = {{"s", 1}, {"min", 60}, {"h", 3600}, {"days", 86400}, {"years", 365.25 * 86400}};
    const uint64_t soups = parlor_tally_soup_count(run->tally);
    const double rate = (double)(soups - run->soups_before) / (seconds_now() - run->meter.started);
    const double left = rate > 0 ? (double)parlor_tally_soups_left(run->tally) / rate : 0;
    size_t unit = 0;
    while (unit + 1 < sizeof units / sizeof units[0] && left >= 3 * units[unit + 1].seconds) {
        unit++;
    }
    const int length = snprintf(state, LONGEST_STATE, "%" PRIu64 " soups", soups);
    if (rate > 0) {
        snprintf(state + length, LONGEST_STATE - (size_t)length, ", %.*f a second, %.0f %s left", rate < 10,
                 rate, left / units[unit].seconds, units[unit].name);
    }
}

// On a terminal the line is drawn over. A log gets a new one now and then.
static void tell_state(soup_run *run) {
    char state[LONGEST_STATE];
    describe_state(run, state);
    progress_show(&run->meter, state);
    if (run->talks && !progress_is_watched() && seconds_now() >= run->next_log_line) {
        run->next_log_line = seconds_now() + SECONDS_BETWEEN_LOG_LINES;
        report(PROGRAM, NULL, state);
    }
}

// A parlor_progress_fn. A save that fails is reported, and tried again at the next.
static bool watch(void *context, double done) {
    soup_run *run = context;
    (void)done;
    if (progress_is_due(&run->meter)) {
        take_news(run, run->talks);
        if (seconds_now() >= run->next_save) {
            progress_end(&run->meter);
            tally_save(run->tally, run->options->tally);
            run->next_save = seconds_now() + (double)run->options->save_every;
        }
        tell_state(run);
    }
    return !was_interrupted();
}

static void count(soup_run *run, const life_start *start) {
    parlor_error *error = NULL;
    run->soups_before = parlor_tally_soup_count(run->tally);
    if (run->soups_before > 0) {
        fprintf(stderr, PROGRAM ": the tally has %" PRIu64 " soups, and %" PRIu64 " are left\n",
                run->soups_before, parlor_tally_soups_left(run->tally));
    }
    take_news(run, false);
    progress_begin(&run->meter, "counting");
    run->next_save = seconds_now() + (double)run->options->save_every;
    run->next_log_line = seconds_now() + SECONDS_BETWEEN_LOG_LINES / 6.0;
    if (start->count_soups != NULL) {
        start->count_soups(start->settings, run->tally, watch, run);
    } else {
        parlor_tally_run(run->tally, watch, run, &error);
    }
    take_news(run, run->talks);
    progress_end(&run->meter);
    report_unless_interrupted(PROGRAM, error);
}

// Gives the command that opens the soup on the census's last line.
static void explain_opening(const parlor_tally *tally, const parlor_report *census) {
    const char *soup = parlor_report_object_soup(census, parlor_report_object_count(census) - 1, 0);
    parlor_report *info = NULL;
    const bool is_known = soup != NULL && parlor_tally_info(tally, &info, NULL) == PARLOR_OK;
    const char *symmetry = parlor_report_value(info, PARLOR_KEY_SYMMETRY);
    if (symmetry != NULL && strcmp(symmetry, "stdin") == 0) {
        report(PROGRAM, NULL, "a find's third column ends in its number among the patterns that were given");
    } else if (is_known) {
        const double density = parlor_report_real(info, PARLOR_KEY_DENSITY);
        const bool is_seeded = !isnan(density);
        const char *rule = parlor_report_value(info, PARLOR_KEY_RULE);
        const char *board = parlor_report_value(info, PARLOR_KEY_BOARD);
        const char *quote = strchr(board, '*') != NULL ? "'" : "";
        fputs(PROGRAM ": to open a find, give its third column, as in: ./game_of_life", stderr);
        if (strcmp(rule, "B3/S23") != 0) {
            fprintf(stderr, " --rule %s", rule);
        }
        if (is_seeded) {
            fprintf(stderr, " --random --board %s%s%s", quote, board, quote);
        }
        if (is_seeded && density != 0.5) {
            fprintf(stderr, " --density %.12g%%", 100 * density);
        }
        fprintf(stderr, " %s %s\n", is_seeded ? "--seed" : "--soup", soup);
    }
    parlor_report_free(info);
}

static void explain_stop(const parlor_tally *tally, const life_options *options, bool is_saved) {
    const uint64_t soups = parlor_tally_soup_count(tally);
    const uint64_t left = parlor_tally_soups_left(tally);
    uint64_t next = 0;
    parlor_tally_next_soups(tally, 0, &next, NULL, NULL);
    if (options->tally != NULL && is_saved && options->soups_from != NULL) {
        fprintf(stderr, PROGRAM ": stopped with %" PRIu64 " soups left; the same command goes on\n", left);
    } else if (options->tally != NULL && is_saved) {
        fprintf(stderr, PROGRAM ": stopped with %" PRIu64 " soups left; to go on, give --census --tally ",
                left);
        print_escaped(stderr, options->tally);
        fputc('\n', stderr);
    } else if (options->random && next == options->seed + soups) {
        fprintf(stderr,
                PROGRAM ": stopped, so this is the census of the first %" PRIu64 " of %" PRIu64
                        " soups; for the rest, give --seed %" PRIu64 " --soups %" PRIu64 "\n",
                soups, options->soups, next, left);
    } else {
        fprintf(stderr,
                PROGRAM ": stopped, so this is the census of %" PRIu64
                        " soups; a search with --tally FILE can be resumed\n",
                soups);
    }
}

static bool print_census(const soup_run *run, const char *path) {
    parlor_report *census = NULL;
    parlor_error *error = NULL;
    const bool printed = parlor_tally_census(run->tally, &census, &error) == PARLOR_OK &&
                         print_found(census, run->options->json, path);
    report_error(PROGRAM, NULL, error);
    if (printed && parlor_report_object_count(census) == 0) {
        report(PROGRAM, NULL, "every soup died out, so there are no objects");
    } else if (printed && run->talks) {
        explain_opening(run->tally, census);
    }
    parlor_report_free(census);
    return printed;
}

int print_soups(const life_start *start, const life_options *options, const char *path) {
    files_lock lock = {0};
    soup_run run = {.options = options,
                    .tally = tally_open(start->settings, options, &lock),
                    .talks = !options->random || options->tally != NULL || progress_is_watched()};
    bool is_saved = run.tally != NULL;
    if (is_saved && options->merged_count == 0) {
        count(&run, start);
        is_saved = tally_save(run.tally, options->tally);
    }
    const bool is_printed = parlor_tally_soup_count(run.tally) > 0 && print_census(&run, path);
    const bool is_stopped = options->merged_count == 0 && parlor_tally_soups_left(run.tally) > 0;
    if (is_printed && is_stopped) {
        explain_stop(run.tally, options, is_saved);
    }
    parlor_tally_free(run.tally);
    files_lock_release(&lock);
    return is_saved && is_printed && !is_stopped ? EXIT_OK : EXIT_ERROR;
}
