#include "cards/track.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cards/list.h"
#include "common/files.h"
#include "common/report.h"

// A hand wider than WIDEST_CARDS pushes its own row out of line, rather than widening every row.
enum { LARGEST_FILE = 1 << 28, WIDEST_CARDS = 60 };

typedef struct {
    uint64_t number;
    const int64_t *cards;
    size_t count;
    char label[32];
    char average[PARLOR_CARDS_AVERAGE_SIZE];
    char distance[PARLOR_CARDS_AVERAGE_SIZE];
    const char *shortcuts;
} table_row;

typedef struct {
    int label;
    int cards;
    int average;
    int distance;
} table_widths;

// NULL after a message.
static parlor_evening *read_evening(const char *path) {
    input_file input;
    char *bytes = NULL;
    size_t length = 0;
    parlor_evening *evening = NULL;
    parlor_error *error = NULL;
    prompt_if_typed(PROGRAM, path, "one hand a line");
    if (input_open(&input, path) == 0 && input_read_all(&input, LARGEST_FILE, &bytes, &length) == 0) {
        parlor_evening_load(bytes, length, &evening, &error);
    }
    report_file(PROGRAM, input.name, input.fault, error);
    free(bytes);
    input_close(&input);
    for (size_t i = 0; parlor_evening_note(evening, i) != NULL; i++) {
        report_note(PROGRAM, input.name, parlor_evening_note(evening, i));
    }
    return evening;
}

// An evening's hands are never empty, so the only call that can fail is the even-odd shortcut on a single
// card, and then it does not hold.
static table_row row_of(const parlor_evening *evening, size_t index) {
    static const char *const SHORTCUTS[2][2] = {{"none", "average-even-odd"},
                                                {"approx-average", "approx-average, average-even-odd"}};
    table_row row = {0};
    double average = 0;
    double distance = 0;
    bool approx = false;
    bool even_odd = false;
    parlor_evening_hand(evening, index, &row.number, &row.cards, &row.count, NULL);
    parlor_cards_card_average(row.cards, row.count, &average, NULL);
    parlor_cards_distance(row.cards, row.count, &distance, NULL);
    parlor_cards_approx_average(row.cards, row.count, &approx, NULL);
    parlor_cards_average_even_odd(row.cards, row.count, &even_odd, NULL);
    parlor_cards_format_average(average, row.average, sizeof row.average, NULL, NULL);
    parlor_cards_format_average(distance, row.distance, sizeof row.distance, NULL, NULL);
    snprintf(row.label, sizeof row.label, "%" PRIu64, row.number);
    row.shortcuts = SHORTCUTS[approx][even_odd];
    return row;
}

static void widen(int *width, size_t needed) {
    if (needed > (size_t)*width && needed <= WIDEST_CARDS) {
        *width = (int)needed;
    }
}

static void print_table(const parlor_evening *evening) {
    table_widths widths = {strlen("hand"), strlen("cards"), strlen("average"), strlen("distance")};
    for (size_t i = 0; i < parlor_evening_count(evening); i++) {
        const table_row row = row_of(evening, i);
        widen(&widths.label, strlen(row.label));
        widen(&widths.cards, cards_width(row.cards, row.count));
        widen(&widths.average, strlen(row.average));
        widen(&widths.distance, strlen(row.distance));
    }
    printf("%-*s  %-*s  %-*s  %-*s  shortcuts\n", widths.label, "hand", widths.cards, "cards", widths.average,
           "average", widths.distance, "distance");
    for (size_t i = 0; i < parlor_evening_count(evening) && !ferror(stdout); i++) {
        const table_row row = row_of(evening, i);
        const size_t taken = cards_width(row.cards, row.count);
        printf("%-*s  ", widths.label, row.label);
        print_cards(row.cards, row.count);
        printf("%*s  %-*s  %-*s  %s%s\n", taken < (size_t)widths.cards ? widths.cards - (int)taken : 0, "",
               widths.average, row.average, widths.distance, row.distance, row.shortcuts,
               parlor_cards_is_bonus_hand(row.number) ? "  (bonus hand)" : "");
    }
}

static bool print_best(const parlor_evening *evening) {
    size_t count = 0;
    parlor_error *error = NULL;
    size_t *best = allocated(parlor_evening_count(evening), sizeof *best);
    const bool done = best != NULL && parlor_evening_best(evening, best, parlor_evening_count(evening),
                                                          &count, &error) == PARLOR_OK;
    if (done) {
        const table_row row = row_of(evening, best[0]);
        printf("\nbest hand: %s (average %s, distance %s)", row.label, row.average, row.distance);
        for (size_t i = 1; i < count; i++) {
            printf("%s %" PRIu64, i == 1 ? ", tied with" : ",", row_of(evening, best[i]).number);
        }
        putchar('\n');
    }
    report_error(PROGRAM, NULL, error);
    free(best);
    return done;
}

bool track(const char *path) {
    parlor_evening *evening = read_evening(path);
    if (evening != NULL) {
        print_table(evening);
    }
    const bool done = evening != NULL && print_best(evening);
    parlor_evening_free(evening);
    return done;
}
