#include "life/player/opening.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/files.h"
#include "life/facts.h"
#include "life/player/editor.h"
#include "life/player/question.h"
#include "life/player/runs.h"
#include "life/player/stamp.h"

static void answer_board(life_game *game, const char *answer) {
    stamp_introduce(game);
    if (answer[0] == 'y') {
        runs_move_to_plane(game);
    }
}

static void check_size(life_game *game) {
    const parlor_area board = editor_reach(game);
    const parlor_area size = game->stamp.bounds;
    if (size.width > board.width || size.height > board.height) {
        question_ask(game, MODE_CHOICE, answer_board,
                     "it is %" PRId64 "x%" PRId64
                     ", and does not fit on the board; switch to the plane? (y/n)",
                     size.width, size.height);
    }
}

static void answer_rule(life_game *game, const char *answer) {
    char *rule = fact_text(game->stamp.pattern, PARLOR_FACT_RULE);
    stamp_introduce(game);
    if (answer[0] == 'y') {
        runs_set_rule(game, rule);
    }
    free(rule);
    check_size(game);
}

static void check_rule(life_game *game) {
    char *own = fact_text(game->stamp.pattern, PARLOR_FACT_RULE);
    char *usual = fact_text(game->universe, PARLOR_FACT_RULE);
    if (own != NULL && usual != NULL && strcmp(own, usual) != 0) {
        question_ask(game, MODE_CHOICE, answer_rule,
                     "its rule is %s, and the board's is %s; switch to %s? (y/n)", own, usual, own);
    } else {
        check_size(game);
    }
    free(own);
    free(usual);
}

// Takes `pattern`, which may be NULL.
static void make_stamp(life_game *game, parlor_universe *pattern, const char *name) {
    uint64_t population = 1;
    parlor_universe_population(pattern, &population, NULL);
    if (population == 0) {
        game_say(game, "%s: it has no live cells", name);
        parlor_universe_free(pattern);
    } else if (pattern != NULL && stamp_hold(game, pattern, name)) {
        game_add_notes(game, pattern);
        check_rule(game);
    }
}

static void say_fault(life_game *game, const char *name, const char *cause, const parlor_error *error) {
    game_say(game, "%s: %s", name, cause);
    game_add_error(game, error);
}

void opening_paste(life_game *game) {
    const life_paste *paste = &game->keys.paste;
    parlor_universe *pattern = NULL;
    parlor_error *error = NULL;
    if (paste->is_cut) {
        game_say(game, "not pasted: the text is too long; save it as a file, and open that with n");
    } else if (parlor_universe_load(game->settings, paste->text, paste->length, &pattern, &error) !=
               PARLOR_OK) {
        say_fault(game, "not pasted", "", error);
    }
    parlor_error_free(error);
    make_stamp(game, pattern, "pasted");
}

static parlor_universe *read_file(life_game *game, const char *path) {
    parlor_universe *pattern = NULL;
    parlor_error *error = NULL;
    input_file input;
    game_find_rules_beside(game, path);
    if (input_open(&input, path) == 0) {
        parlor_universe_read(game->settings, input_read, &input, &pattern, &error);
    }
    if (pattern == NULL) {
        say_fault(game, path, input.fault != 0 ? file_fault(input.fault) : "",
                  input.fault != 0 ? NULL : error);
    }
    input_close(&input);
    parlor_error_free(error);
    return pattern;
}

// A file comes before an object of its name. NULL after a message.
static parlor_universe *open_named(life_game *game, const char *name, char path[PATH_MAX]) {
    parlor_universe *pattern = NULL;
    parlor_error *error = NULL;
    struct stat file;
    expand_home(name, path);
    const bool exists = stat(path, &file) == 0;
    const bool looks_like_path = strchr(name, '/') != NULL || parlor_format_of_path(name) != NULL;
    if (exists && (!S_ISREG(file.st_mode) || is_standard_stream(path))) {
        say_fault(game, name, "it is no ordinary file", NULL);
    } else if (exists) {
        pattern = read_file(game, path);
    } else if (parlor_universe_from_name(game->settings, name, &pattern, &error) != PARLOR_OK) {
        game_say(game, "%s: %s", looks_like_path ? name : "not opened",
                 looks_like_path ? file_fault(ENOENT) : parlor_error_message(error));
    }
    parlor_error_free(error);
    return pattern;
}

static void answer_stamp(life_game *game, const char *name) {
    char path[PATH_MAX];
    const char *slash = strrchr(name, '/');
    parlor_universe *pattern = open_named(game, name, path);
    make_stamp(game, pattern, slash != NULL && access(path, F_OK) == 0 ? slash + 1 : name);
}

static void answer_load(life_game *game, const char *name) {
    char path[PATH_MAX];
    parlor_universe *pattern = open_named(game, name, path);
    if (pattern != NULL && runs_open(game, pattern)) {
        snprintf(game->input, sizeof game->input, "%s", path);
        game_say(game, "opened %s; u goes back", name);
        game_add_notes(game, pattern);
    }
    parlor_universe_free(pattern);
}

void opening_ask_stamp(life_game *game) {
    question_ask(game, MODE_NAME, answer_stamp, "stamp (part of an object's name, or a file): ");
}

void opening_ask_board(life_game *game) {
    question_ask(game, MODE_NAME, answer_load, "load (a file, or part of an object's name): ");
}
