#include "common/completion.h"

#include <stdio.h>
#include <string.h>

typedef enum { NO_VALUE, ANY_FILE, ANY_FOLDER, LISTED_WORD, FREE_TEXT } value_kind;

static value_kind kind_of(const flag_row *row) {
    return row->value == NULL                    ? NO_VALUE
           : row->choices != NULL                ? LISTED_WORD
           : is_listed("FILE", row->value)       ? ANY_FILE
           : is_listed("DIR FOLDER", row->value) ? ANY_FOLDER
                                                 : FREE_TEXT;
}

// For the inside of single quotes. Each of `specials` gets a backslash.
static void print_quoted(const char *text, const char *specials) {
    for (; *text != '\0'; text++) {
        if (*text == '\'') {
            fputs("'\\''", stdout);
        } else {
            printf("%s%c", strchr(specials, *text) != NULL ? "\\" : "", *text);
        }
    }
}

static void print_bash_case(const flag_row *row) {
    const char *const actions[] = {[ANY_FILE] = "",
                                   [ANY_FOLDER] = "compopt +o default -o dirnames",
                                   [LISTED_WORD] = "compopt +o default",
                                   [FREE_TEXT] = "compopt +o default"};
    printf("    --%s", row->name);
    if (row->letter != 0) {
        printf(" | -%c", row->letter);
    }
    printf(") words='%s'; %s ;;\n", row->choices != NULL ? row->choices : "", actions[kind_of(row)]);
}

// Where this offers no words, bash offers files. It splits "--name=value" in three.
static void print_bash(const program_syntax *syntax) {
    printf("_parlor_%s() {\n", syntax->name);
    puts("    local word=${2#=} before=$3 words=");
    puts("    [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD - 2]}");
    puts("    case $before in");
    for (size_t i = 0; syntax_row(syntax, i) != NULL; i++) {
        if (kind_of(syntax_row(syntax, i)) != NO_VALUE) {
            print_bash_case(syntax_row(syntax, i));
        }
    }
    printf("    *)\n        ((COMP_CWORD == 1)) && words='%s'\n", syntax->commands ? syntax->commands : "");
    fputs("        [[ $word == -* ]] && words='", stdout);
    for (size_t i = 0; syntax_row(syntax, i) != NULL; i++) {
        printf(" --%s", syntax_row(syntax, i)->name);
    }
    puts("' ;;\n    esac");
    puts("    COMPREPLY=($(compgen -W \"$words\" -- \"$word\"))\n}");
    printf("complete -o default -F _parlor_%s %s\n", syntax->name, syntax->name);
}

// `joint` says how a value may be joined to the flag.
static void print_zsh_flag(const flag_row *row, const char *dashes, const char *name, const char *joint) {
    const char *const actions[] = {[ANY_FILE] = "_files", [ANY_FOLDER] = "_files -/", [FREE_TEXT] = " "};
    const value_kind kind = kind_of(row);
    printf("    '%s%s%s%s[", row->read == flag_texts ? "*" : "", dashes, name, kind != NO_VALUE ? joint : "");
    print_quoted(row->help, "[]:\\");
    putchar(']');
    if (kind == LISTED_WORD) {
        printf(":value:(%s)", row->choices);
    } else if (kind != NO_VALUE) {
        printf(":value:%s", actions[kind]);
    }
    puts("' \\");
}

static void print_zsh(const program_syntax *syntax) {
    printf("#compdef %s\n_arguments -s -S \\\n", syntax->name);
    for (size_t i = 0; syntax_row(syntax, i) != NULL; i++) {
        const flag_row *row = syntax_row(syntax, i);
        print_zsh_flag(row, "--", row->name, "=");
        if (row->letter != 0) {
            const char letter[] = {row->letter, '\0'};
            print_zsh_flag(row, "-", letter, "+");
        }
    }
    if (syntax->commands != NULL) {
        printf("    '1:command:(%s)' \\\n", syntax->commands);
    }
    puts("    '*:file:_files'");
}

static void print_fish_flag(const char *program, const flag_row *row) {
    const char *const actions[] = {[NO_VALUE] = "",
                                   [ANY_FILE] = " -r",
                                   [ANY_FOLDER] = " -x -a '(__fish_complete_directories)'",
                                   [LISTED_WORD] = " -x",
                                   [FREE_TEXT] = " -x"};
    printf("complete -c %s -l %s%s", program, row->name, actions[kind_of(row)]);
    if (row->letter != 0) {
        printf(" -s %c", row->letter);
    }
    if (row->choices != NULL) {
        printf(" -a '%s'", row->choices);
    }
    fputs(" -d '", stdout);
    print_quoted(row->help, "\\");
    puts("'");
}

static void print_fish(const program_syntax *syntax) {
    for (size_t i = 0; syntax_row(syntax, i) != NULL; i++) {
        print_fish_flag(syntax->name, syntax_row(syntax, i));
    }
    if (syntax->commands != NULL) {
        printf("complete -c %s -n __fish_use_subcommand -f -a '%s'\n", syntax->name, syntax->commands);
    }
}

bool print_completion(const program_syntax *syntax, const char *shell) {
    bool is_known = true;
    if (strcmp(shell, "bash") == 0) {
        print_bash(syntax);
    } else if (strcmp(shell, "zsh") == 0) {
        print_zsh(syntax);
    } else if (strcmp(shell, "fish") == 0) {
        print_fish(syntax);
    } else {
        is_known = false;
    }
    return is_known;
}
