// cards: the seven functions of the card games, and an evening of Black Joe.

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cards/list.h"
#include "cards/track.h"
#include "common/flags.h"
#include "common/report.h"
#include "parlor.h"

#define SEE_HELP "see " PROGRAM " --help"

static const char USAGE[] =
    "Usage: cards COMMAND [ARGUMENTS]\n"
    "Work with lists of rounds and hands of cards.\n"
    "\n"
    "  cards rounds 27                     27 28 29: a round and the next two\n"
    "  cards concat-rounds 27,28 35,36     27 28 35 36: one list, then the other\n"
    "  cards contains-round 27,28,29 29    true: the round is in the list\n"
    "  cards card-average 5 6 7            6.0: the mean of a hand\n"
    "  cards approx-average 2 3 4 8 8      true: the mean of the first and last\n"
    "                                      cards, or the middle card, is the mean\n"
    "  cards average-even-odd 1 2 3 4      false: the cards at even and at odd\n"
    "                                      positions do not have the same mean\n"
    "  cards maybe-double-last 5 9 J       5 9 22: a last jack counts double\n"
    "  cards track [FILE]                  a table of an evening of Black Joe, from\n"
    "                                      one hand a line, CSV, Markdown or JSON\n"
    "\n"
    "A list is one argument: 27,28,29 or \"27 28 29\" or \"[27, 28]\" or \"\". Where a\n"
    "command takes one list, it may be several arguments. A card is a whole number,\n"
    "in Persian digits too, or as people write it: A, T, J, Q, K, Jack or 5H. A list\n"
    "given as - is read from standard input. The exercise's names, such as\n"
    "get_rounds, work too.";

#define FOR_TRACK(field) flag_switch, offsetof(track_options, field), .commands = "track"

static const flag_row FLAGS[] = {
    {"csv", NULL, "print the hands as CSV", FOR_TRACK(csv),
     .heading = "For track, which shows who won if there are players, as in \"Sara: 5 6 7\":"},
    {"standings", NULL, "insist on players; with --csv, print a row for each", FOR_TRACK(standings)},
    {"json", NULL, "print the hands and the standings as JSON", FOR_TRACK(json), .excludes = "csv"},
};

static const program_syntax SYNTAX = {
    .name = PROGRAM,
    .usage = USAGE,
    .closing = "Exit status: 0 for any answer, false included, and 2 for an error.",
    .commands =
        "rounds concat-rounds contains-round card-average approx-average average-even-odd "
        "maybe-double-last track",
    .flags = FLAGS,
    .count = sizeof FLAGS / sizeof *FLAGS,
};

typedef enum {
    ROUNDS,
    CONCAT_ROUNDS,
    CONTAINS_ROUND,
    CARD_AVERAGE,
    APPROX_AVERAGE,
    AVERAGE_EVEN_ODD,
    MAYBE_DOUBLE_LAST,
    TRACK,
    COMMAND_COUNT
} command;

static const struct {
    const char *name;
    int fewest;  // Arguments.
    int most;
    const char *takes;
} COMMANDS[COMMAND_COUNT] = {
    [ROUNDS] = {"rounds", 1, 1, "one round, such as 27"},
    [CONCAT_ROUNDS] = {"concat-rounds", 2, INT_MAX, "two lists, such as 27,28 35,36"},
    [CONTAINS_ROUND] = {"contains-round", 2, INT_MAX, "a list and then one round, such as 27,28,29 29"},
    [CARD_AVERAGE] = {"card-average", 0, INT_MAX, "a hand"},
    [APPROX_AVERAGE] = {"approx-average", 0, INT_MAX, "a hand"},
    [AVERAGE_EVEN_ODD] = {"average-even-odd", 0, INT_MAX, "a hand"},
    [MAYBE_DOUBLE_LAST] = {"maybe-double-last", 0, INT_MAX, "a hand"},
    [TRACK] = {"track", 0, 1, "one file, or standard input"},
};

// Returns false.
static bool report_usage(command which) {
    fprintf(stderr, PROGRAM ": %s takes %s; " SEE_HELP "\n", COMMANDS[which].name, COMMANDS[which].takes);
    return false;
}

// The commands whose answer is a list.
static bool print_list(command which, const card_list *first, const card_list *last) {
    const size_t count = which == ROUNDS ? 3 : first->count + last->count;
    int64_t *items = allocated(count, sizeof *items);
    parlor_error *error = NULL;
    parlor_status status = PARLOR_ERROR_MEMORY;
    if (items != NULL && which == ROUNDS) {
        status = parlor_cards_rounds(last->items[0], items, &error);
    } else if (items != NULL && which == CONCAT_ROUNDS) {
        status = parlor_cards_concat_rounds(first->items, first->count, last->items, last->count, items,
                                            count, NULL, &error);
    } else if (items != NULL) {
        status = parlor_cards_maybe_double_last(first->items, first->count, items, count, NULL, &error);
    }
    if (status == PARLOR_OK) {
        print_cards(items, count);
    }
    report_error(PROGRAM, NULL, error);
    free(items);
    return status == PARLOR_OK;
}

// The commands whose answer is true or false.
static bool print_truth(command which, const card_list *first, const card_list *last) {
    bool truth = false;
    parlor_error *error = NULL;
    parlor_status status;
    if (which == CONTAINS_ROUND) {
        status = parlor_cards_contains_round(first->items, first->count, last->items[0], &truth, &error);
    } else if (which == APPROX_AVERAGE) {
        status = parlor_cards_approx_average(first->items, first->count, &truth, &error);
    } else {
        status = parlor_cards_average_even_odd(first->items, first->count, &truth, &error);
    }
    if (status == PARLOR_OK) {
        puts(truth ? "true" : "false");
    }
    report_error(PROGRAM, NULL, error);
    return status == PARLOR_OK;
}

static bool print_average(const card_list *hand) {
    char text[PARLOR_CARDS_AVERAGE_SIZE];
    double average = 0;
    parlor_error *error = NULL;
    const bool done = parlor_cards_card_average(hand->items, hand->count, &average, &error) == PARLOR_OK &&
                      parlor_cards_format_average(average, text, sizeof text, NULL, &error) == PARLOR_OK;
    if (done) {
        puts(text);
    }
    report_error(PROGRAM, NULL, error);
    return done;
}

// How many arguments make the list that they start with: the shell splits [27, 28] in two.
static int list_span(int count, char *const *arguments) {
    int span = 1;
    if (strpbrk(arguments[0], "[({") != NULL) {
        while (span < count && strpbrk(arguments[span - 1], "])}") == NULL) {
            span++;
        }
    }
    return span;
}

// How many arguments, at the end, are a list of their own. -1 if they cannot be told from the first list.
static int last_list_span(command which, int count, char *const *arguments) {
    int span = which == ROUNDS || which == CONTAINS_ROUND ? 1 : 0;
    if (which == CONCAT_ROUNDS) {
        const int first = count == 2 ? 1 : list_span(count, arguments);
        span = first < count && list_span(count - first, arguments + first) == count - first ? count - first
                                                                                             : -1;
    }
    return span;
}

static bool answer(command which, int count, char *const *arguments) {
    const int apart = last_list_span(which, count, arguments);
    bool has_input = true;
    card_list first = {0};
    card_list last = {0};
    bool done = (apart >= 0 || report_usage(which)) &&
                list_read(&first, count - apart, arguments, &has_input) &&
                list_read(&last, apart, arguments + count - apart, &has_input);
    if (done && (which == ROUNDS || which == CONTAINS_ROUND) && last.count != 1) {
        done = report_usage(which);
    } else if (done && which == CARD_AVERAGE) {
        done = print_average(&first);
    } else if (done && (which == ROUNDS || which == CONCAT_ROUNDS || which == MAYBE_DOUBLE_LAST)) {
        done = print_list(which, &first, &last);
    } else if (done) {
        done = print_truth(which, &first, &last);
    }
    free(first.items);
    free(last.items);
    return done;
}

// COMMAND_COUNT after a message.
static command find_command(const char *typed) {
    const char *name = "";
    parlor_error *error = NULL;
    command which = 0;
    parlor_cards_command(typed, &name, &error);
    report_error(PROGRAM, NULL, error);
    while (which < COMMAND_COUNT && strcmp(name, COMMANDS[which].name) != 0) {
        which++;
    }
    return which;
}

static bool run(command which, int count, char *const *arguments, const track_options *options) {
    bool done = false;
    if (count < COMMANDS[which].fewest || count > COMMANDS[which].most) {
        report_usage(which);
    } else if (which == TRACK) {
        done = track(count > 0 ? arguments[0] : NULL, options);
    } else {
        done = answer(which, count, arguments);
    }
    return done;
}

int main(int argc, char **argv) {
    command_line line;
    track_options options = {0};
    bool done = flags_read(&line, &SYNTAX, &options, argc, argv);
    if (done && !line.is_answered && line.operand_count == 0) {
        report(PROGRAM, NULL, "give a command, such as card-average 5 6 7; " SEE_HELP);
        done = false;
    } else if (done && !line.is_answered) {
        const command which = find_command(line.operands[0]);
        done = which < COMMAND_COUNT && run(which, line.operand_count - 1, line.operands + 1, &options);
    }
    return finish_output(PROGRAM, done ? EXIT_OK : EXIT_ERROR);
}
