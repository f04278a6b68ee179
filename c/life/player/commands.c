#include "life/player/commands.h"

#include <string.h>

#include "life/player/editor.h"
#include "life/player/page.h"
#include "life/player/question.h"
#include "life/player/travel.h"

static bool is_one_of(life_key key, const char *codes) {
    return key.code > 0 && key.code < KEY_UP && strchr(codes, key.code) != NULL;
}

// Each of these three returns whether the key was one of its own.
static bool time_key(life_game *game, life_key key) {
    bool is_taken = true;
    if (is_one_of(key, "a+=")) {
        speed_raise(&game->speed);
    } else if (is_one_of(key, "z-")) {
        speed_lower(&game->speed);
    } else if (key.code == KEY_ENTER || key.code == 'p') {
        editor_leave(game);
        game_set_running(game, !game->is_running);
    } else if (key.code == 'r') {
        travel_reset(game);
    } else if (key.code == 'g') {
        question_ask(game, FOCUS_GENERATION);
    } else {
        is_taken = false;
    }
    return is_taken;
}

static bool space_key(life_game *game, life_key key) {
    life_camera *camera = &game->camera;
    bool is_taken = true;
    if (key.right != 0 || key.down != 0) {
        camera_pan(camera, key.right, key.down, key.is_shifted);
    } else if (is_one_of(key, "[]")) {
        camera_zoom(camera, key.code == '[' ? 1 : -1);
    } else if (key.code == 't' && camera->motion == CAMERA_FITTING) {
        camera->motion = CAMERA_FOLLOWING;
    } else if (is_one_of(key, "ft")) {
        editor_leave(game);
        camera->motion = key.code == 't' ? CAMERA_FITTING : CAMERA_FOLLOWING;
        camera_fit(camera);
    } else {
        is_taken = false;
    }
    return is_taken;
}

static bool other_key(life_game *game, life_key key) {
    bool is_taken = true;
    if (key.code == 'e') {
        editor_enter(game);
    } else if (key.code == 'u') {
        travel_undo(game);
    } else if (key.code == '%') {
        travel_to_soup(game);
    } else if (key.code == 's') {
        question_ask(game, FOCUS_FILE_NAME);
    } else if (key.code == 'i') {
        page_show_identity(game);
    } else if (key.code == 'y') {
        game->shows_graph = !game->shows_graph;
    } else if (is_one_of(key, "h?")) {
        page_show_keys(game);
    } else if (key.code == 'q') {
        question_quit(game);
    } else {
        is_taken = false;
    }
    return is_taken;
}

static void board_key(life_game *game, life_key key) {
    // Caps Lock changes nothing.
    key.code += key.code >= 'A' && key.code <= 'Z' ? 'a' - 'A' : 0;
    const bool is_step_back = key.code == 'b' || key.code == KEY_BACKSPACE;
    const bool is_step = key.code == ' ' && !game->editor.is_on;
    // Steps in opposite directions do not simply cancel out, since one may be held up by the start.
    if (game->steps_owed > 0 ? !is_step : !is_step_back) {
        travel_owed_steps(game);
    }
    if (is_step || is_step_back) {
        game->steps_owed += is_step ? 1 : -1;
        game_set_running(game, false);
    } else {
        const bool is_known = (game->editor.is_on && editor_key(game, key)) || time_key(game, key) ||
                              space_key(game, key) || other_key(game, key);
        if (!is_known && key.code > ' ' && key.code < KEY_UP && game->message[0] == '\0') {
            game_say(game, "that key does nothing; ? lists the keys");
        }
    }
}

static void obey(life_game *game, life_key key) {
    if (!game->was_stopped) {
        game->message[0] = '\0';
    }
    game->was_stopped = false;
    if (game->focus == FOCUS_BOARD) {
        board_key(game, key);
    } else if (game->focus == FOCUS_PAGE) {
        page_key(game, key);
    } else {
        question_key(game, key);
    }
}

void commands_obey(life_game *game) {
    life_key key;
    while (!game->is_over && keys_take(&game->keys, &key)) {
        // A click's release, say, must not dismiss a message or answer a question.
        const bool is_noise =
            key.code == KEY_UNKNOWN || (key.code == KEY_CLICK && game->focus != FOCUS_BOARD);
        // These can be slow, and only the last of a run of them would be seen.
        const bool is_overtaken =
            game->focus == FOCUS_BOARD && is_one_of(key, "rfi%") && keys_repeat(&game->keys, key);
        if (key.code == KEY_CTRL_L) {
            game->screen.is_stale = true;
        } else if (!is_noise && !is_overtaken) {
            obey(game, key);
        }
    }
    if (!game->is_over) {
        travel_owed_steps(game);
    }
}
