// cards: the seven functions of the card games, and an evening of Black Joe.

#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cards/list.h"
#include "cards/track.h"
#include "common/arguments.h"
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
    "in Persian digits too, or A, J, Q or K for 1, 11, 12 and 13. A list given as -\n"
    "is read from standard input. The exercise's names, such as get_rounds, work too.\n"
    "\n"
    "      --standings  for track: show the players, as in \"Sara: 5 6 7\", and who won\n"
    "      --csv        for track: print the hands, or the standings, as CSV\n"
    "      --json       for track: print both as JSON\n"
    "  -h, --help       print this help\n"
    "      --version    print the version\n"
    "\n"
    "Exit status: 0 for any answer, false included, and 2 for an error.";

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
        print_cards(stdout, items, count);
        putchar('\n');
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
    } else if (options->csv && options->json) {
        report(PROGRAM, NULL, "--csv does not go with --json; choose one");
    } else if (which == TRACK) {
        done = track(count > 0 ? arguments[0] : NULL, options);
    } else if (options->standings || options->csv || options->json) {
        report(PROGRAM, NULL, "--standings, --csv and --json go only with track; " SEE_HELP);
    } else {
        done = answer(which, count, arguments);
    }
    return done;
}

// getopt would take a negative number for options. Sets track's `options`, moves the `*count` operands to
// the start of `argv`, and returns the first other option, or NULL.
static const char *read_options(int argc, char **argv, track_options *options, int *count) {
    const char *option = NULL;
    bool has_ended = false;
    *count = 0;
    for (int i = 1; i < argc; i++) {
        if (has_ended || argv[i][0] != '-' || (argv[i][1] != '-' && !isalpha((unsigned char)argv[i][1]))) {
            argv[(*count)++] = argv[i];
        } else if (strcmp(argv[i], "--") == 0) {
            has_ended = true;
        } else if (strcmp(argv[i], "--standings") == 0) {
            options->standings = true;
        } else if (strcmp(argv[i], "--csv") == 0) {
            options->csv = true;
        } else if (strcmp(argv[i], "--json") == 0) {
            options->json = true;
        } else if (option == NULL) {
            option = argv[i];
        }
    }
    return option;
}

int main(int argc, char **argv) {
    int count = 0;
    int status = EXIT_ERROR;
    track_options options = {0};
    const char *option = read_options(argc, argv, &options, &count);
    if (option == NULL && count == 0) {
        report(PROGRAM, NULL, "give a command, such as card-average 5 6 7; " SEE_HELP);
    } else if (option == NULL) {
        const command which = find_command(argv[0]);
        status = which < COMMAND_COUNT && run(which, count - 1, argv + 1, &options) ? EXIT_OK : EXIT_ERROR;
    } else if (strcmp(option, "--help") == 0 || strcmp(option, "-h") == 0) {
        puts(USAGE);
        status = EXIT_OK;
    } else if (strcmp(option, "--version") == 0) {
        printf(PROGRAM " (Parlor) %s\n", parlor_version());
        status = EXIT_OK;
    } else {
        report_argument(PROGRAM, "unknown option", option, SEE_HELP);
    }
    return finish_output(PROGRAM, status);
}
