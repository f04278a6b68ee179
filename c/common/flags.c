#include "common/flags.h"

#include <assert.h>
#include <ctype.h>
#include <getopt.h>
#include <stdio.h>
#include <string.h>

#include "common/completion.h"
#include "common/report.h"
#include "common/text.h"
#include "parlor.h"

// getopt_long returns OPERAND for an operand, and FIRST_CODE plus its index for a long flag.
enum { OPERAND = 1, FIRST_CODE = 256, LONGEST_PHRASE = 100 };

typedef struct {
    struct option names[MOST_FLAGS + 1];
    char letters[2 * MOST_FLAGS + 3];
} getopt_tables;

static getopt_tables tables_of(const program_syntax *syntax) {
    getopt_tables tables = {.letters = "-:"};
    size_t length = 2;
    assert(syntax_row(syntax, MOST_FLAGS) == NULL);
    for (size_t i = 0; syntax_row(syntax, i) != NULL; i++) {
        const flag_row *row = syntax_row(syntax, i);
        const int takes = row->value != NULL ? required_argument : no_argument;
        tables.names[i] = (struct option){row->name, takes, NULL, FIRST_CODE + (int)i};
        if (row->letter != 0) {
            tables.letters[length++] = row->letter;
        }
        if (row->letter != 0 && row->value != NULL) {
            tables.letters[length++] = ':';
        }
    }
    return tables;
}

// The index of the row that getopt_long means by `code`, or one past the last.
static size_t index_of(const program_syntax *syntax, int code) {
    size_t i = 0;
    while (syntax_row(syntax, i) != NULL && code != FIRST_CODE + (int)i &&
           code != syntax_row(syntax, i)->letter) {
        i++;
    }
    return i;
}

// Prints the flags that `typed` is the start of, if it is a long one.
static void print_candidates(const program_syntax *syntax, const char *typed) {
    const size_t length = strncmp(typed, "--", 2) == 0 ? strcspn(typed + 2, "=") : 0;
    const char *joint = ", which may be short for";
    for (size_t i = 0; length > 0 && syntax_row(syntax, i) != NULL; i++) {
        if (strncmp(syntax_row(syntax, i)->name, typed + 2, length) == 0) {
            fprintf(stderr, "%s --%s", joint, syntax_row(syntax, i)->name);
            joint = " or";
        }
    }
}

// `typed` is the argument that getopt_long was looking at.
static void report_misuse(const program_syntax *syntax, int code, const char *typed) {
    const bool is_unknown = code != ':' && optopt < FIRST_CODE;
    fprintf(stderr, "%s: %s '", syntax->name,
            is_unknown    ? "unknown option"
            : code == ':' ? "a value must follow"
                          : "no value goes with the option in");
    print_escaped(stderr, typed);
    fputc('\'', stderr);
    print_candidates(syntax, is_unknown ? typed : "");
    fprintf(stderr, "; see %s --help\n", syntax->name);
}

static bool is_negative_number(const char *argument) {
    return argument[0] == '-' && argument[1] != '-' && !isalpha((unsigned char)argument[1]);
}

// As getopt_long, to which a negative number would be flags.
static int next_code(const getopt_tables *tables, int argc, char **argv) {
    int code = OPERAND;
    if (optind < argc && is_negative_number(argv[optind])) {
        optarg = argv[optind++];
    } else {
        code = getopt_long(argc, argv, tables->letters, tables->names, NULL);
    }
    return code;
}

// A value that will not do.
typedef struct {
    const flag_row *row;
    const char *text;
    const char *advice;
} bad_value;

static void take_flag(command_line *line, size_t index, void *options, bad_value *first_bad) {
    const flag_row *row = syntax_row(line->syntax, index);
    const char *text = row->value != NULL ? optarg : "";
    const char *advice = row->read != NULL ? row->read(text, (char *)options + row->offset) : NULL;
    line->given[index] = text;
    if (advice != NULL && first_bad->row == NULL) {
        *first_bad = (bad_value){row, text, advice};
    }
}

// A bad value is only noted, since --help may be yet to come.
static bool take_arguments(command_line *line, void *options, int argc, char **argv, bad_value *first_bad) {
    const getopt_tables tables = tables_of(line->syntax);
    bool sound = true;
    int code = 0;
    for (int at = optind; sound && (code = next_code(&tables, argc, argv)) != -1; at = optind) {
        const size_t index = index_of(line->syntax, code);
        if (syntax_row(line->syntax, index) != NULL) {
            take_flag(line, index, options, first_bad);
        } else if (code == OPERAND) {
            line->operands[line->operand_count++] = optarg;
        } else {
            report_misuse(line->syntax, code, argv[at]);
            sound = false;
        }
    }
    // Whatever follows "--" is an operand.
    for (int at = optind; sound && at < argc; at++) {
        line->operands[line->operand_count++] = argv[at];
    }
    return sound;
}

// Returns false.
static bool refuse_value(const program_syntax *syntax, bad_value bad) {
    char cause[LONGEST_PHRASE];
    snprintf(cause, sizeof cause, "--%s does not take", bad.row->name);
    report_argument(syntax->name, cause, bad.text, bad.advice);
    return false;
}

// For the flags that every program has.
static bool answer(const command_line *line) {
    const program_syntax *syntax = line->syntax;
    const size_t completion = syntax->count + 2;
    bool sound = true;
    if (flags_given(line, "help") != NULL) {
        print_help(syntax);
    } else if (flags_given(line, "version") != NULL) {
        printf("%s (Parlor) %s\n", syntax->name, parlor_version());
    } else if (!print_completion(syntax, line->given[completion])) {
        const bad_value bad = {syntax_row(syntax, completion), line->given[completion],
                               "give bash, zsh or fish"};
        sound = refuse_value(syntax, bad);
    }
    return sound;
}

static bool suits_command(const command_line *line, const flag_row *row) {
    const bool suits =
        row->commands == NULL || line->operand_count == 0 || is_listed(row->commands, line->operands[0]);
    if (!suits) {
        fprintf(stderr, "%s: --%s does not go with ", line->syntax->name, row->name);
        print_escaped(stderr, line->operands[0]);
        fprintf(stderr, "; see %s --help\n", line->syntax->name);
    }
    return suits;
}

// A row may name itself among its `excludes`, so that a set of flags can share one list.
static bool has_no_clash(const command_line *line, const flag_row *row) {
    bool sound = true;
    for (size_t i = 0; sound && i < line->syntax->count; i++) {
        const flag_row *other = &line->syntax->flags[i];
        sound = other == row || line->given[i] == NULL || !is_listed(row->excludes, other->name);
        if (!sound) {
            fprintf(stderr, "%s: --%s does not go with --%s; leave one out\n", line->syntax->name, row->name,
                    other->name);
        }
    }
    return sound;
}

static void report_need(const program_syntax *syntax, const flag_row *row, const char *needs) {
    const char *joint = "needs";
    fprintf(stderr, "%s: --%s", syntax->name, row->name);
    for (size_t i = 0; i < syntax->count; i++) {
        if (is_listed(needs, syntax->flags[i].name)) {
            fprintf(stderr, " %s --%s", joint, syntax->flags[i].name);
            joint = "or";
        }
    }
    fprintf(stderr, "; see %s --help\n", syntax->name);
}

static bool has_what_it_needs(const command_line *line, const flag_row *row) {
    const char *needs = row->needs;
    while (needs != NULL && flags_given(line, needs) != NULL) {
        needs = strchr(needs, ',') != NULL ? strchr(needs, ',') + 1 : NULL;
    }
    if (needs != NULL) {
        report_need(line->syntax, row, needs);
    }
    return needs == NULL;
}

// Whether every flag that was given passes `check`.
static bool all_pass(const command_line *line, bool (*check)(const command_line *, const flag_row *)) {
    bool sound = true;
    for (size_t i = 0; sound && i < line->syntax->count; i++) {
        sound = line->given[i] == NULL || check(line, &line->syntax->flags[i]);
    }
    return sound;
}

bool flags_read(command_line *line, const program_syntax *syntax, void *options, int argc, char **argv) {
    bad_value bad = {0};
    *line = (command_line){.syntax = syntax, .operands = argv + 1};
    bool sound = take_arguments(line, options, argc, argv, &bad);
    line->is_answered = sound && flags_given(line, "help version completion") != NULL;
    if (line->is_answered) {
        sound = answer(line);
    } else if (sound) {
        sound = all_pass(line, suits_command) && all_pass(line, has_no_clash) &&
                all_pass(line, has_what_it_needs) && (bad.row == NULL || refuse_value(syntax, bad));
    }
    return sound;
}

const char *flags_given(const command_line *line, const char *names) {
    const char *first = NULL;
    for (size_t i = 0; first == NULL && syntax_row(line->syntax, i) != NULL; i++) {
        const char *name = syntax_row(line->syntax, i)->name;
        first = line->given[i] != NULL && is_listed(names, name) ? name : NULL;
    }
    return first;
}
