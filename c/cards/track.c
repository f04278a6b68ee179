#include "cards/track.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cards/list.h"
#include "common/files.h"
#include "common/report.h"

// The lines that were typed with no mistake, and the evening that they make.
typedef struct {
    char *lines;
    size_t length;
    parlor_evening *evening;
} typing;

// NULL after a message.
static parlor_evening *read_evening(const char *path, const char **name) {
    size_t length = 0;
    parlor_evening *evening = NULL;
    parlor_error *error = NULL;
    char *bytes = read_file(path, "one hand a line", name, &length);
    if (bytes != NULL) {
        parlor_evening_load(bytes, length, &evening, &error);
    }
    report_error(PROGRAM, *name, error);
    free(bytes);
    return evening;
}

// An evening's hands are never empty, so none of these calls can fail.
static void show_hand(const parlor_evening *evening, size_t index) {
    uint64_t number = 0;
    const int64_t *cards = NULL;
    size_t count = 0;
    double values[2] = {0};
    char average[PARLOR_CARDS_AVERAGE_SIZE];
    char distance[PARLOR_CARDS_AVERAGE_SIZE];
    parlor_evening_hand(evening, index, &number, &cards, &count, NULL);
    parlor_cards_card_average(cards, count, &values[0], NULL);
    parlor_cards_distance(cards, count, &values[1], NULL);
    parlor_cards_format_average(values[0], average, sizeof average, NULL, NULL);
    parlor_cards_format_average(values[1], distance, sizeof distance, NULL, NULL);
    fprintf(stderr, "hand %" PRIu64 ": ", number);
    print_cards(stderr, cards, count);
    fprintf(stderr, " (average %s, distance %s%s)\n", average, distance,
            parlor_cards_is_bonus_hand(number) ? ", bonus hand" : "");
}

// Keeps `line` and shows its hand, or says what is wrong with it. The lines are read together, since the
// first may be a header.
static void take_line(typing *typed, const char *line, size_t length) {
    parlor_evening *longer = NULL;
    parlor_error *error = NULL;
    char *lines = realloc(typed->lines, typed->length + length);
    if (lines != NULL) {
        typed->lines = lines;
        memcpy(lines + typed->length, line, length);
        parlor_evening_load_typed(lines, typed->length + length, &longer, &error);
    }
    if (longer != NULL) {
        for (size_t i = parlor_evening_count(typed->evening); i < parlor_evening_count(longer); i++) {
            show_hand(longer, i);
        }
        parlor_evening_free(typed->evening);
        typed->evening = longer;
        typed->length += length;
    } else {
        report_file(PROGRAM, NULL, lines == NULL ? ENOMEM : 0, error);
        report(PROGRAM, NULL, "that line was not counted; type it again");
    }
}

// NULL after a message.
static parlor_evening *type_evening(void) {
    typing typed = {0};
    char *line = NULL;
    size_t capacity = 0;
    ssize_t length = 0;
    report(PROGRAM, NULL, "type one hand a line, such as 5 9 J or Sara: 5 9 J, and Ctrl-D at the end");
    while ((length = getline(&line, &capacity, stdin)) > 0) {
        take_line(&typed, line, (size_t)length);
    }
    if (typed.evening == NULL) {
        report(PROGRAM, NULL, "no hand was typed");
    }
    free(line);
    free(typed.lines);
    return typed.evening;
}

// One note only says that the players are not shown.
static void report_notes(const parlor_evening *evening, const char *name, bool shows_players) {
    const parlor_error *note = NULL;
    for (size_t i = 0; (note = parlor_evening_note(evening, i)) != NULL; i++) {
        const char *option = parlor_error_option(note);
        if (!shows_players || option == NULL || strcmp(option, "standings") != 0) {
            report_note(PROGRAM, name, note);
        }
    }
}

static bool print_evening(const parlor_evening *evening, const char *name, const track_options *options) {
    const char *format = options->csv ? "csv" : options->json ? "json" : "text";
    output_file output;
    parlor_error *error = NULL;
    const bool done = output_open(&output, NULL) == 0 &&
                      parlor_evening_write(evening, format, options->standings, output_write, &output,
                                           &error) == PARLOR_OK &&
                      output_commit(&output) == 0;
    output_abandon(&output);
    report_file(PROGRAM, output.fault != 0 ? output.name : name, output.fault, error);
    return done;
}

bool track(const char *path, const track_options *options) {
    const char *name = NULL;
    const bool is_typed = is_standard_stream(path) && isatty(STDIN_FILENO);
    parlor_evening *evening = is_typed ? type_evening() : read_evening(path, &name);
    report_notes(evening, name, options->standings || options->csv || options->json);
    const bool done = evening != NULL && print_evening(evening, name, options);
    parlor_evening_free(evening);
    return done;
}
