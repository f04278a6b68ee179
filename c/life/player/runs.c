#include "life/player/runs.h"

#include <stdlib.h>

#include "life/facts.h"
#include "life/player/editor.h"
#include "life/player/long_call.h"
#include "life/player/question.h"
#include "life/player/stepping.h"

// The present may have another board now, or fewer states.
static void adapt(life_game *game) {
    life_editor *editor = &game->editor;
    if (camera_follow_board(&game->camera) && editor->is_on) {
        editor->is_selecting = false;
        editor->level_before = game->camera.level;
        camera_set_level(&game->camera, CELL_LEVEL);
        editor_move_to(game, editor->x, editor->y);
    }
    editor->state = editor->state < parlor_universe_state_count(game->universe) ? editor->state : 1;
    stepping_find_pattern(game);
}

static bool restart(life_game *game, const parlor_universe *start, bool is_edit) {
    parlor_error *error = NULL;
    const bool has_begun =
        game_check(game, parlor_history_restart(game->history, start, is_edit, &error), &error);
    adapt(game);
    return has_begun;
}

bool runs_open(life_game *game, const parlor_universe *pattern) {
    editor_leave(game);
    game_set_running(game, false);
    game->camera.is_placed_by_hand = false;
    return restart(game, pattern, false);
}

void runs_start_here(life_game *game) {
    if (restart(game, game->universe, game_has_unsaved_edits(game))) {
        game_say(game, "this is now the start, which r comes back to; u undoes that");
    }
}

// `rule` is NULL to keep the rule, and take the board's edges away.
static void restart_changed(life_game *game, const char *rule) {
    parlor_universe *copy = NULL;
    parlor_error *error = NULL;
    parlor_status status = parlor_universe_clone(game->universe, &copy, &error);
    if (status == PARLOR_OK) {
        status = rule != NULL ? parlor_universe_set_rule(copy, game->settings, rule, &error)
                              : parlor_universe_set_board(copy, "plane", &error);
    }
    if (game_check(game, status, &error) && restart(game, copy, game_has_unsaved_edits(game))) {
        char *now = fact_text(copy, rule != NULL ? PARLOR_FACT_RULE : PARLOR_FACT_BOARD);
        game_say(game, "the %s is now %s, and the run starts here; u goes back",
                 rule != NULL ? "rule" : "board", now != NULL ? now : "changed");
        free(now);
    }
    parlor_universe_free(copy);
}

void runs_set_rule(life_game *game, const char *rule) { restart_changed(game, rule != NULL ? rule : ""); }

void runs_move_to_plane(life_game *game) { restart_changed(game, NULL); }

void runs_ask_rule(life_game *game) {
    char *rule = fact_text(game->universe, PARLOR_FACT_RULE);
    question_ask(game, MODE_NUMBER, runs_set_rule, "rule (now %s): ", rule != NULL ? rule : "?");
    free(rule);
}

static void reverse(life_game *game, bool is_undo) {
    parlor_error *error = NULL;
    long_call call = long_call_begin(game, is_undo ? "undoing" : "redoing", STOP_BY_LATER_KEY);
    const parlor_status status = (is_undo ? parlor_history_undo : parlor_history_redo)(
        game->history, long_call_progress, &call, &error);
    game_check(game, status, &error);
    if (status != PARLOR_ERROR_ARGUMENT) {
        game_set_running(game, false);
        adapt(game);
    }
}

void runs_undo(life_game *game) { reverse(game, true); }

void runs_redo(life_game *game) { reverse(game, false); }
