#include "common/syntax.h"

#include <stdio.h>
#include <string.h>

enum { TERMINAL_WIDTH = 80, HELP_COLUMN = 24 };

static const flag_row COMMON_FLAGS[] = {
    {"help", NULL, "print this help", .letter = 'h'},
    {"version", NULL, "print the version", .read = NULL},
    {"completion", "SHELL", "print the completions for bash, zsh or fish", .choices = "bash zsh fish"},
};

const flag_row *syntax_row(const program_syntax *syntax, size_t index) {
    const size_t count = syntax->count + sizeof COMMON_FLAGS / sizeof COMMON_FLAGS[0];
    return index < syntax->count ? &syntax->flags[index]
           : index < count       ? &COMMON_FLAGS[index - syntax->count]
                                 : NULL;
}

bool is_listed(const char *list, const char *name) {
    bool is_found = false;
    while (!is_found && list != NULL && *list != '\0' && *list != ',') {
        const size_t length = strcspn(list, " ,");
        is_found = length == strlen(name) && strncmp(list, name, length) == 0;
        list += length + (list[length] == ' ');
    }
    return is_found;
}

// Goes on from `column`, and breaks the lines between words.
static void print_wrapped(const char *text, int column) {
    while (*text != '\0') {
        const int length = (int)strcspn(text, " ");
        if (column + 1 + length > TERMINAL_WIDTH) {
            putchar('\n');
            column = 0;
        }
        column += printf("%*s%.*s", column < HELP_COLUMN ? HELP_COLUMN - column : 1, "", length, text);
        text += length + (text[length] == ' ');
    }
    putchar('\n');
}

static void print_row(const flag_row *row) {
    if (row->heading != NULL) {
        printf("\n%s\n", row->heading);
    }
    int column = row->letter != 0 ? printf("  -%c, ", row->letter) : printf("      ");
    column += row->value != NULL ? printf("--%s %s ", row->name, row->value) : printf("--%s ", row->name);
    print_wrapped(row->help, column);
}

void print_help(const program_syntax *syntax) {
    puts(syntax->usage);
    for (size_t i = 0; syntax_row(syntax, i) != NULL; i++) {
        print_row(syntax_row(syntax, i));
    }
    printf("\n%s\n", syntax->closing);
}
