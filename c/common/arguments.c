#include "common/arguments.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "common/report.h"

// getopt_long returns OPERAND for an operand, and FIRST_CODE plus its index for a long option.
enum { OPERAND = 1, FIRST_CODE = 256, MOST_OPTIONS = 64 };

typedef struct {
    struct option names[MOST_OPTIONS + 1];
    char letters[2 * MOST_OPTIONS + 3];
} getopt_tables;

static bool is_typed_in_full(const char *name, int argc, char *const *argv) {
    const size_t length = strlen(name);
    bool found = false;
    for (int at = 1; at < argc && !found; at++) {
        found = strncmp(argv[at], "--", 2) == 0 && strcspn(argv[at] + 2, "=") == length &&
                strncmp(argv[at] + 2, name, length) == 0;
    }
    return found;
}

static getopt_tables tables_of(const option_spec *options, size_t count, int argc, char *const *argv) {
    getopt_tables tables = {.letters = "-:"};
    size_t length = 2;
    size_t named = 0;
    for (size_t i = 0; i < count; i++) {
        const int takes = options[i].has_value ? required_argument : no_argument;
        if (options[i].abbreviates || is_typed_in_full(options[i].name, argc, argv)) {
            tables.names[named++] = (struct option){options[i].name, takes, NULL, FIRST_CODE + (int)i};
        }
        if (options[i].letter != 0) {
            tables.letters[length++] = options[i].letter;
        }
        if (options[i].letter != 0 && options[i].has_value) {
            tables.letters[length++] = ':';
        }
    }
    return tables;
}

// The index of the option that getopt_long means by `code`, or `count`.
static size_t index_of(int code, const option_spec *options, size_t count) {
    size_t i = 0;
    while (i < count && code != FIRST_CODE + (int)i && code != options[i].letter) {
        i++;
    }
    return i;
}

// `typed` is the argument that getopt_long was looking at.
static void report_misuse(const char *program, int code, const char *typed) {
    char advice[64];
    snprintf(advice, sizeof advice, "see %s --help", program);
    if (code == ':') {
        report_argument(program, "a value must follow", typed, advice);
    } else if (optopt >= FIRST_CODE) {
        report_argument(program, "no value goes with the option in", typed, advice);
    } else {
        report_argument(program, "unknown option", typed, advice);
    }
}

int arguments_read(const char *program, const option_spec *options, size_t count, const char **values,
                   int argc, char **argv) {
    text_list none = {0};
    return arguments_read_repeats(program, options, count, values, count, &none, argc, argv);
}

int arguments_read_repeats(const char *program, const option_spec *options, size_t count, const char **values,
                           size_t repeatable, text_list *all, int argc, char **argv) {
    const getopt_tables tables = tables_of(options, count, argc, argv);
    int operands = 0;
    int code = 0;
    for (int at = optind;
         operands >= 0 && (code = getopt_long(argc, argv, tables.letters, tables.names, NULL)) != -1;
         at = optind) {
        const size_t which = index_of(code, options, count);
        if (which < count && which == repeatable && all->count == MOST_REPEATS) {
            report_argument(program, "there are too many of", argv[at], "give it at most 64 times");
            operands = -1;
        } else if (which < count && which == repeatable) {
            values[which] = all->values[all->count++] = optarg;
        } else if (which < count) {
            values[which] = options[which].has_value ? optarg : "";
        } else if (code == OPERAND) {
            argv[++operands] = optarg;
        } else {
            report_misuse(program, code, argv[at]);
            operands = -1;
        }
    }
    // Whatever follows "--" is an operand.
    for (int at = optind; operands >= 0 && at < argc; at++) {
        argv[++operands] = argv[at];
    }
    return operands;
}
