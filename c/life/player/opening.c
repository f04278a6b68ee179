#include "life/player/opening.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/files.h"
#include "life/facts.h"
#include "life/player/stamp.h"

// From now on, rule files are looked for beside `path`, which may be NULL. Returns false if memory ran out.
static bool find_rules_beside(life_opening *opening, const char *path) {
    files_rules *rules = rules_beside(opening->rule_folders, path);
    const bool is_set = rules != NULL && parlor_options_set_rule_finder(opening->settings, files_rules_find,
                                                                        rules, NULL) == PARLOR_OK;
    files_rules_free(is_set ? opening->rules : rules);
    opening->rules = is_set ? rules : opening->rules;
    return is_set;
}

bool opening_open(life_opening *opening, life_editor *editor, const life_options *options,
                  parlor_error **error) {
    *opening = (life_opening){.editor = editor, .rule_folders = &options->rule_folders};
    snprintf(opening->input, sizeof opening->input, "%s", options->file != NULL ? options->file : "-");
    return parlor_options_new(&opening->settings, error) == PARLOR_OK &&
           find_rules_beside(opening, options->file) &&
           parlor_options_set_memory(opening->settings, options->memory, error) == PARLOR_OK &&
           (options->b0 == NULL || parlor_options_set_b0(opening->settings, options->b0, error) == PARLOR_OK);
}

void opening_close(life_opening *opening) {
    parlor_options_free(opening->settings);
    files_rules_free(opening->rules);
    free(opening->stamp_rule);
}

// Frees `error`.
static void say_fault(const life_opening *opening, const char *name, parlor_error *error) {
    life_console *console = opening->editor->console;
    console_say(console, "%s: ", name);
    console_add_error(console, error);
    console_add_line(console, rules_explanation(opening->rules, error));
    parlor_error_free(error);
}

// `rule` is NULL to keep the rule, and take the board's edges away.
static void change_rule_or_board(life_opening *opening, const char *rule) {
    life_run *run = opening->editor->run;
    parlor_universe *copy = NULL;
    parlor_error *error = NULL;
    if (parlor_universe_clone(run->universe, &copy, &error) != PARLOR_OK ||
        (rule != NULL ? parlor_universe_set_rule(copy, opening->settings, rule, &error)
                      : parlor_universe_set_board(copy, "plane", &error)) != PARLOR_OK) {
        say_fault(opening, "not changed", error);
    } else if (run_go_on_from(run, copy)) {
        char *now = fact_text(copy, rule != NULL ? PARLOR_FACT_RULE : PARLOR_FACT_BOARD);
        console_say(run->console, "the %s is now %s, and the run starts here; u goes back",
                    rule != NULL ? "rule" : "board", now != NULL ? now : "changed");
        free(now);
    }
    parlor_universe_free(copy);
}

static void answer_rule(void *context, const char *answer) {
    static const char *const FORMS[][2] = {
        {"history", "History"}, {"super", "Super"}, {"investigator", "Investigator"}, {"plain", ""}};
    life_opening *opening = context;
    char base[LONGEST_ANSWER] = "";
    char rule[2 * LONGEST_ANSWER];
    parlor_universe_describe(opening->editor->run->universe, PARLOR_FACT_BASE_RULE, base, sizeof base, NULL,
                             NULL);
    snprintf(rule, sizeof rule, "%s", answer);
    for (size_t i = 0; i < sizeof FORMS / sizeof FORMS[0]; i++) {
        if (strcasecmp(answer, FORMS[i][0]) == 0) {
            snprintf(rule, sizeof rule, "%s%s", base, FORMS[i][1]);
        }
    }
    change_rule_or_board(opening, rule);
}

void opening_ask_rule(life_opening *opening) {
    char *rule = fact_text(opening->editor->run->universe, PARLOR_FACT_RULE);
    question_ask(
        &opening->editor->console->question, QUESTION_NUMBER, answer_rule, opening,
        "rule (now %s), or history, super or plain for that form of it: ", rule != NULL ? rule : "?");
    free(rule);
}

static void answer_plane(void *context, const char *answer) {
    life_opening *opening = context;
    if (answer[0] == 'y') {
        change_rule_or_board(opening, NULL);
    } else {
        stamp_introduce(opening->editor);
    }
}

static void check_size(life_opening *opening) {
    const parlor_area board = editor_area(opening->editor, PARLOR_EDITOR_REACH);
    const parlor_area size = editor_area(opening->editor, PARLOR_EDITOR_STAMP);
    if (size.width > board.width || size.height > board.height) {
        question_ask(&opening->editor->console->question, QUESTION_CHOICE, answer_plane, opening,
                     "it is %" PRId64 "x%" PRId64
                     ", and does not fit on the board; switch to the plane? (y/n)",
                     size.width, size.height);
    }
}

static void answer_stamp_rule(void *context, const char *answer) {
    life_opening *opening = context;
    stamp_introduce(opening->editor);
    if (answer[0] == 'y') {
        change_rule_or_board(opening, opening->stamp_rule);
    }
    check_size(opening);
}

// A stamp of Life is at home under LifeHistory.
static void check_rule(life_opening *opening, const parlor_universe *pattern) {
    const parlor_universe *board = opening->editor->run->universe;
    char base[LONGEST_ANSWER] = "";
    char *own = fact_text(pattern, PARLOR_FACT_RULE);
    char *usual = fact_text(board, PARLOR_FACT_RULE);
    parlor_universe_describe(board, PARLOR_FACT_BASE_RULE, base, sizeof base, NULL, NULL);
    free(opening->stamp_rule);
    opening->stamp_rule = own;
    if (own != NULL && usual != NULL && strcmp(own, usual) != 0 && strcmp(own, base) != 0) {
        question_ask(&opening->editor->console->question, QUESTION_CHOICE, answer_stamp_rule, opening,
                     "its rule is %s, and the board's is %s; switch to %s? (y/n)", own, usual, own);
    } else {
        check_size(opening);
    }
    free(usual);
}

// Frees `pattern`, which may be NULL.
static void make_stamp(life_opening *opening, parlor_universe *pattern, const char *name) {
    if (pattern != NULL && stamp_hold(opening->editor, pattern, name)) {
        console_add_notes(opening->editor->console, pattern);
        check_rule(opening, pattern);
    }
    parlor_universe_free(pattern);
}

void opening_paste(life_opening *opening) {
    life_console *console = opening->editor->console;
    const life_paste *paste = &console->keys.paste;
    parlor_universe *pattern = NULL;
    parlor_error *error = NULL;
    if (paste->is_cut) {
        console_say(console, "not pasted: the text is too long; save it as a file, and open that with n");
    } else if (parlor_universe_load(opening->settings, paste->text, paste->length, &pattern, &error) !=
               PARLOR_OK) {
        say_fault(opening, "not pasted", error);
    }
    make_stamp(opening, pattern, "pasted");
}

parlor_universe *opening_read(life_opening *opening, const char *name, const char *path, parlor_read_fn read,
                              void *context) {
    parlor_universe *pattern = NULL;
    parlor_error *error = NULL;
    find_rules_beside(opening, path);
    if (parlor_universe_read(opening->settings, read, context, &pattern, &error) != PARLOR_OK) {
        say_fault(opening, name, error);
    }
    return pattern;
}

static parlor_universe *read_file(life_opening *opening, const char *path) {
    input_file input;
    parlor_universe *pattern =
        input_open(&input, path) == 0 ? opening_read(opening, path, path, input_read, &input) : NULL;
    if (input.fault != 0) {
        console_say(opening->editor->console, "%s: %s", path, file_fault(input.fault));
    }
    input_close(&input);
    return pattern;
}

// A file comes before an object of its name. NULL after a message.
static parlor_universe *open_named(life_opening *opening, const char *name, char path[PATH_MAX]) {
    life_console *console = opening->editor->console;
    parlor_universe *pattern = NULL;
    parlor_error *error = NULL;
    struct stat file;
    expand_home(name, path);
    const bool exists = stat(path, &file) == 0;
    const bool looks_like_path = strchr(name, '/') != NULL || parlor_format_of_path(name) != NULL;
    if (exists && (!S_ISREG(file.st_mode) || is_standard_stream(path))) {
        console_say(console, "%s: it is no ordinary file", name);
    } else if (exists) {
        pattern = read_file(opening, path);
    } else if (parlor_universe_from_name(opening->settings, name, &pattern, &error) != PARLOR_OK) {
        console_say(console, "%s: %s", looks_like_path ? name : "not opened",
                    looks_like_path ? file_fault(ENOENT) : parlor_error_message(error));
    }
    parlor_error_free(error);
    return pattern;
}

static void answer_stamp(void *opening, const char *name) {
    char path[PATH_MAX];
    const char *slash = strrchr(name, '/');
    parlor_universe *pattern = open_named(opening, name, path);
    make_stamp(opening, pattern, slash != NULL && access(path, F_OK) == 0 ? slash + 1 : name);
}

bool opening_start_from(life_opening *opening, const parlor_universe *pattern, const char *path,
                        bool is_edit) {
    editor_leave(opening->editor);
    const bool is_open = run_open_pattern(opening->editor->run, pattern, is_edit);
    if (is_open) {
        snprintf(opening->input, sizeof opening->input, "%s", path);
    }
    return is_open;
}

static void answer_board(void *context, const char *name) {
    life_opening *opening = context;
    char path[PATH_MAX];
    parlor_universe *pattern = open_named(opening, name, path);
    if (pattern != NULL && opening_start_from(opening, pattern, path, false)) {
        console_say(opening->editor->console, "opened %s; u goes back", name);
        console_add_notes(opening->editor->console, pattern);
    }
    parlor_universe_free(pattern);
}

void opening_ask_stamp(life_opening *opening) {
    question_ask(&opening->editor->console->question, QUESTION_NAME, answer_stamp, opening,
                 "stamp (part of an object's name, or a file): ");
}

void opening_ask_board(life_opening *opening) {
    question_ask(&opening->editor->console->question, QUESTION_NAME, answer_board, opening,
                 "load (a file, or part of an object's name): ");
}
