#include "life/search.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/report.h"
#include "common/text.h"
#include "life/analyse.h"
#include "life/progress.h"
#include "life/tallies.h"

enum { LONGEST_NEWS = 2048, LONGEST_STATE = 128, SECONDS_BETWEEN_LOG_LINES = 60 };

typedef struct {
    const life_options *options;
    parlor_tally *tally;
    progress_meter meter;
    bool talks;             // A plain search of seeds says nothing into a pipe, where scripts expect nothing.
    size_t news_told;       // The index of the next piece of news.
    uint64_t soups_before;  // What the tally held at the start.
    double next_save;       // In seconds.
    double next_log_line;
} soup_search;

// Moves past the news so far, and prints it if `aloud`.
static void take_news(soup_search *search, bool aloud) {
    char news[LONGEST_NEWS] = "";
    while (parlor_tally_news(search->tally, search->news_told, news, sizeof news, NULL, NULL) == PARLOR_OK &&
           news[0] != '\0') {
        search->news_told++;
        if (aloud) {
            progress_end(&search->meter);
            report(PROGRAM, NULL, news);
        }
    }
}

static void describe_state(const soup_search *search, char state[LONGEST_STATE]) {
    const struct {
        const char *name;
        double seconds;
    } units[] = {{"s", 1}, {"min", 60}, {"h", 3600}, {"days", 86400}, {"years", 365.25 * 86400}};
    const uint64_t soups = parlor_tally_soup_count(search->tally);
    const double rate = (double)(soups - search->soups_before) / (seconds_now() - search->meter.started);
    const double left = rate > 0 ? (double)parlor_tally_soups_left(search->tally) / rate : 0;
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
static void tell_state(soup_search *search) {
    char state[LONGEST_STATE];
    describe_state(search, state);
    progress_show(&search->meter, state);
    if (search->talks && !progress_is_watched() && seconds_now() >= search->next_log_line) {
        search->next_log_line = seconds_now() + SECONDS_BETWEEN_LOG_LINES;
        report(PROGRAM, NULL, state);
    }
}

// A parlor_progress_fn. A save that fails is reported, and tried again at the next.
static bool watch(void *context, double done) {
    soup_search *search = context;
    (void)done;
    if (progress_is_due(&search->meter)) {
        take_news(search, search->talks);
        if (seconds_now() >= search->next_save) {
            progress_end(&search->meter);
            tally_save(search->tally, search->options->tally);
            search->next_save = seconds_now() + (double)search->options->save_every;
        }
        tell_state(search);
    }
    return !was_interrupted();
}

static void count(soup_search *search, soup_counter count_soups) {
    parlor_error *error = NULL;
    search->soups_before = parlor_tally_soup_count(search->tally);
    if (search->soups_before > 0) {
        fprintf(stderr, PROGRAM ": the tally has %" PRIu64 " soups, and %" PRIu64 " are left\n",
                search->soups_before, parlor_tally_soups_left(search->tally));
    }
    take_news(search, false);
    progress_begin(&search->meter, "counting");
    search->next_save = seconds_now() + (double)search->options->save_every;
    search->next_log_line = seconds_now() + SECONDS_BETWEEN_LOG_LINES / 6.0;
    count_soups(search->tally, watch, search, &error);
    take_news(search, search->talks);
    progress_end(&search->meter);
    report_unless_interrupted(error);
}

// Gives the command that opens the soup on the census's last line.
static void explain_opening(const parlor_tally *tally, const parlor_report *census) {
    const char *soup = parlor_report_object_soup(census, parlor_report_object_count(census) - 1, 0);
    parlor_report *info = NULL;
    if (soup != NULL && parlor_tally_info(tally, &info, NULL) == PARLOR_OK) {
        const char *density = parlor_report_fact(info, "density");
        const char *board = parlor_report_fact(info, "board");
        const char *quote = strchr(board, '*') != NULL ? "'" : "";
        fputs(PROGRAM ": to open a find, give its third column, as in: ./game_of_life", stderr);
        if (strcmp(parlor_report_fact(info, "rule"), "B3/S23") != 0) {
            fprintf(stderr, " --rule %s", parlor_report_fact(info, "rule"));
        }
        if (density != NULL) {
            fprintf(stderr, " --random --board %s%s%s", quote, board, quote);
        }
        if (density != NULL && strcmp(density, "0.5") != 0) {
            fprintf(stderr, " --density %.12g%%", 100 * strtod(density, NULL));
        }
        fprintf(stderr, " %s %s\n", density != NULL ? "--seed" : "--soup", soup);
    }
    parlor_report_free(info);
}

static void explain_stop(const parlor_tally *tally, const life_options *options, bool is_saved) {
    const uint64_t soups = parlor_tally_soup_count(tally);
    const uint64_t left = parlor_tally_soups_left(tally);
    uint64_t next = 0;
    parlor_tally_next_soups(tally, 0, &next, NULL, NULL);
    if (options->tally != NULL && is_saved) {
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

static bool print_census(const soup_search *search, const char *path) {
    parlor_report *census = NULL;
    parlor_error *error = NULL;
    const bool printed = parlor_tally_census(search->tally, &census, &error) == PARLOR_OK &&
                         print_found(census, search->options->json, path);
    report_error(PROGRAM, NULL, error);
    if (printed && parlor_report_object_count(census) == 0) {
        report(PROGRAM, NULL, "every soup died out, so there are no objects");
    } else if (printed && search->talks) {
        explain_opening(search->tally, census);
    }
    parlor_report_free(census);
    return printed;
}

int print_search(const life_start *start, const life_options *options, const char *path) {
    soup_search search = {.options = options,
                          .tally = tally_open(start->settings, options),
                          .talks = !options->random || options->tally != NULL || progress_is_watched()};
    bool is_saved = search.tally != NULL;
    if (is_saved && options->merged_count == 0) {
        count(&search, start->count_soups);
        is_saved = tally_save(search.tally, options->tally);
    }
    const bool is_printed = parlor_tally_soup_count(search.tally) > 0 && print_census(&search, path);
    const bool is_stopped = options->merged_count == 0 && parlor_tally_soups_left(search.tally) > 0;
    if (is_printed && is_stopped) {
        explain_stop(search.tally, options, is_saved);
    }
    parlor_tally_free(search.tally);
    return is_saved && is_printed && !is_stopped ? EXIT_OK : EXIT_ERROR;
}
