#include "life/player/commands.h"

#include "common/progress.h"
#include "life/player/bindings.h"
#include "life/player/editor.h"
#include "life/player/layout.h"
#include "life/player/mouse.h"
#include "life/player/question.h"
#include "life/player/saving.h"
#include "life/player/stepping.h"

static void perform(life_game *game, const key_binding *binding) {
    const int code = game->key.code;
    if (code != KEY_RELEASE && code != KEY_CTRL_L) {
        if (!game->was_stopped) {
            game->message[0] = '\0';
        }
        game->was_stopped = false;
    }
    if (code != KEY_DRAG) {
        mouse_finish_stroke(game);
    }
    if (binding->burst != BURST_ADDED) {
        stepping_run_pending(game);
    }
    binding->act(game);
}

void commands_handle_keys(life_game *game) {
    bool has_acted = false;
    while (!game->is_over && keys_take(&game->keys, &game->key)) {
        const key_binding *binding = bindings_find(game_mode_of(game), game->key.code);
        if (binding != NULL && (binding->burst != BURST_LAST || !keys_repeat(&game->keys, game->key))) {
            perform(game, binding);
            has_acted = true;
        }
    }
    if (has_acted && !game->is_over) {
        stepping_run_pending(game);
        game->key_time = seconds_now();
    }
}

void command_run_or_pause(life_game *game) {
    editor_leave(game);
    game_set_running(game, !game->is_running);
}

void command_faster(life_game *game) { speed_raise(&game->speed); }

void command_slower(life_game *game) { speed_lower(&game->speed); }

void command_pan(life_game *game) {
    camera_pan(&game->camera, game->key.right, game->key.down, game->key.is_shifted);
}

void command_zoom(life_game *game) { camera_zoom(&game->camera, game->key.code == '[' ? 1 : -1); }

static void fit(life_game *game, camera_motion motion) {
    editor_leave(game);
    game->camera.motion = motion;
    game->camera.leaves_out_ships = false;
    camera_fit(&game->camera);
}

void command_fit_without_ships(life_game *game) {
    parlor_area remains = {0};
    parlor_error *error = NULL;
    editor_leave(game);
    if (game_check(game, parlor_universe_bounds_without_ships(game->universe, &remains, &error), &error)) {
        game->camera.leaves_out_ships = game->has_said_ships = true;
        camera_fit_area(&game->camera, remains);
    }
}

void command_fit(life_game *game) { fit(game, CAMERA_FOLLOWING); }

void command_keep_fitting(life_game *game) {
    if (game->camera.motion == CAMERA_FITTING) {
        game->camera.motion = CAMERA_FOLLOWING;
    } else {
        fit(game, CAMERA_FITTING);
    }
}

void command_toggle_graph(life_game *game) {
    game->graph.choice =
        layout_of(game).graph.rows > 0 || game->graph.choice == GRAPH_SHOWN ? GRAPH_HIDDEN : GRAPH_SHOWN;
}

void command_redraw(life_game *game) { game->screen.is_stale = true; }

static void answer_quit(life_game *game, const char *answer) {
    game->is_over = answer[0] == 'y';
    if (answer[0] == 's') {
        saving_ask(game);
    }
}

void command_quit(life_game *game) {
    if (game_has_unsaved_edits(game)) {
        question_ask(game, MODE_CHOICE, answer_quit, "quit with unsaved edits? (y/n, or s to save)");
    } else {
        game->is_over = true;
    }
}

void command_unknown(life_game *game) {
    if (game->key.code > ' ' && game->key.code <= KEY_LETTER && game->message[0] == '\0') {
        game_say(game, "that key does nothing; ? lists the keys");
    }
}
