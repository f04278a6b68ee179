#include "life/player/game.h"

#include "common/progress.h"
#include "common/report.h"
#include "life/player/finding.h"
#include "life/player/layout.h"

static bool open_parts(life_game *game, life_start *start, const life_options *options) {
    parlor_error *error = NULL;
    const bool is_open =
        run_open(&game->run, &game->console, start->universe, options, &error) == PARLOR_OK &&
        camera_open(&game->camera, game->run.universe, options->unicode, &error) == PARLOR_OK &&
        editor_open(&game->editor, &game->run, &game->camera, &error) == PARLOR_OK &&
        opening_open(&game->opening, &game->editor, options, &error);
    report_error(PROGRAM, NULL, error);
    // These went to standard error too, but the game is about to cover that.
    console_say(&game->console, "%s", start->remark);
    console_add_notes(&game->console, start->universe);
    parlor_universe_free(start->universe);
    start->universe = NULL;
    return is_open;
}

bool game_open(life_game *game, life_start *start, const life_options *options) {
    *game = (life_game){
        .framing = {.console = &game->console, .camera = &game->camera},
        .mouse = {.editor = &game->editor},
        .preview = {.editor = &game->editor},
        .identity = {.editor = &game->editor},
        .description = {.run = &game->run},
        .recovery = {.opening = &game->opening},
        .saving = {.editor = &game->editor, .recovery = &game->recovery, .input = game->opening.input},
    };
    const bool is_open = console_open(&game->console, options->unicode) && open_parts(game, start, options);
    if (is_open) {
        console_take_over(&game->console);
        run_set_running(&game->run, !options->paused);
        recovery_offer(&game->recovery);
    }
    if (is_open && options->blank) {
        camera_set_room(&game->camera,
                        layout_of(&game->console.screen, &game->camera, game->graph.choice, false).board);
        editor_enter(&game->editor);
    }
    return is_open;
}

void game_close(life_game *game) {
    mouse_finish_stroke(&game->mouse);
    console_close(&game->console);
    preview_close(&game->preview);
    if (!game->saving.gives_up_edits) {
        recovery_keep(&game->recovery, game->run.history);
    }
    identity_close(&game->identity);
    opening_close(&game->opening);
    editor_close(&game->editor);
    camera_close(&game->camera);
    run_close(&game->run);
}

static void act(life_game *game, const key_action *action) {
    if (action->console != NULL) {
        action->console(&game->console);
    } else if (action->run != NULL) {
        action->run(&game->run);
    } else if (action->framing != NULL) {
        action->framing(&game->framing);
    } else if (action->graph != NULL) {
        action->graph(&game->graph);
    } else if (action->editor != NULL) {
        action->editor(&game->editor);
    } else if (action->mouse != NULL) {
        action->mouse(&game->mouse);
    } else if (action->preview != NULL) {
        action->preview(&game->preview);
    } else if (action->opening != NULL) {
        action->opening(&game->opening);
    } else if (action->saving != NULL) {
        action->saving(&game->saving);
    } else if (action->identity != NULL) {
        action->identity(&game->identity);
    } else {
        action->description(&game->description);
    }
}

// Brings the camera and the editor to a present that has leapt.
static void follow_leap(life_game *game) {
    if (game->run.leap == LEAP_NONE) {
        return;
    }
    game->camera.is_placed_by_hand = game->camera.is_placed_by_hand && game->run.leap != LEAP_TO_NEW_PATTERN;
    game->run.leap = LEAP_NONE;
    editor_adapt(&game->editor, camera_follow_board(&game->camera));
    if (!game->editor.is_on) {
        framing_find_pattern(&game->framing);
    }
    speed_restart(&game->run.speed);
}

static void perform(life_game *game, const key_binding *binding) {
    if (game->console.key.code != KEY_DRAG) {
        mouse_finish_stroke(&game->mouse);
    }
    if (binding->burst != BURST_ADDED) {
        run_pending_steps(&game->run);
    }
    if (binding->ends_editing) {
        editor_leave(&game->editor);
    }
    act(game, &binding->act);
}

// Gives the key to the question or the page, if one is open. Returns whether it was for them.
static bool give_to_cover(life_console *console) {
    const bool is_taken = question_take_key(&console->question, console->key, &console->keys.paste);
    const bool is_for_page = !is_taken && console->page.kind != NULL;
    if (is_for_page) {
        page_take_key(&console->page, &console->screen, console->key);
    }
    return is_taken || is_for_page;
}

static void handle_key(life_game *game) {
    life_console *console = &game->console;
    const int code = console->key.code;
    if (code != KEY_RELEASE && code != KEY_CTRL_L) {
        console->message.text[0] = console->message.outlasts_key ? console->message.text[0] : '\0';
        console->message.outlasts_key = false;
    }
    const key_binding *binding = console_is_covered(console) ? bindings_find(MODE_COVERED, code) : NULL;
    if (binding == NULL && !give_to_cover(console)) {
        binding = bindings_find(editor_mode_of(&game->editor), code);
        if (binding == NULL && code > ' ' && code <= KEY_LETTER && console->message.text[0] == '\0') {
            console_say(console, "that key does nothing; ? lists the keys");
        }
    }
    if (binding != NULL && (binding->burst != BURST_LAST || !keys_repeat(&console->keys, console->key))) {
        perform(game, binding);
    }
    follow_leap(game);
}

void game_handle_keys(life_game *game) {
    life_console *console = &game->console;
    bool has_acted = false;
    while (!console->is_over && console_take_key(console)) {
        if (console->key.code != KEY_UNKNOWN) {
            handle_key(game);
            has_acted = true;
        }
    }
    if (has_acted && !console->is_over) {
        if (!run_pending_steps(&game->run)) {
            finding_offer_predecessor(&game->opening);
        }
        if (!console_is_covered(console)) {
            preview_update(&game->preview);
        }
        console->key_time = seconds_now();
    }
}
