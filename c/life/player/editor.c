#include "life/player/editor.h"

#include "common/arguments.h"
#include "life/player/question.h"
#include "life/player/stamp.h"

enum { FAR_MOVE = 8 };

// As far out as the library edits. It also keeps sums of coordinates from overflowing.
static const int64_t FURTHEST = INT64_C(1) << 60;

int64_t editor_clamp(int64_t value, int64_t low, int64_t high) {
    return value < low ? low : value > high ? high : value;
}

// How far the board goes from its centre in one direction. This serves for a tube, which has no area to ask
// for.
static int64_t reach_towards(const parlor_universe *universe, int right, int down) {
    int64_t reach = 0;
    uint8_t state = 0;
    for (int64_t stride = FURTHEST; stride > 0 && reach < FURTHEST; stride /= 2) {
        const int64_t next = reach + stride;
        reach = parlor_universe_get_state(universe, right * next, down * next, &state, NULL) == PARLOR_OK
                    ? next
                    : reach;
    }
    return reach;
}

parlor_area editor_reach(const life_game *game) {
    parlor_area board = {0};
    parlor_universe_board(game->universe, &board, NULL);
    if (board.width == 0) {
        board.x = -reach_towards(game->universe, -1, 0);
        board.y = -reach_towards(game->universe, 0, -1);
        board.width = reach_towards(game->universe, 1, 0) - board.x + 1;
        board.height = reach_towards(game->universe, 0, 1) - board.y + 1;
    }
    return board;
}

void editor_move_to(life_game *game, int64_t x, int64_t y) {
    const parlor_area board = editor_reach(game);
    game->editor.x = editor_clamp(x, board.x, board.x + board.width - 1);
    game->editor.y = editor_clamp(y, board.y, board.y + board.height - 1);
}

void editor_enter(life_game *game) {
    life_camera *camera = &game->camera;
    life_editor *editor = &game->editor;
    editor->level_before = camera->level;
    if (camera->level > CELL_LEVEL) {
        camera_set_level(camera, CELL_LEVEL);
    }
    editor->is_on = parlor_view_cell_at(camera->view, (int64_t)camera->width / 2, (int64_t)camera->height / 2,
                                        &editor->x, &editor->y, NULL) == PARLOR_OK &&
                    editor_clamp(editor->x, -FURTHEST, FURTHEST) == editor->x &&
                    editor_clamp(editor->y, -FURTHEST, FURTHEST) == editor->y;
    if (editor->is_on) {
        game_set_running(game, false);
        game_say(game, "arrows move; Space toggles; drag to draw; v selects; Tab or n picks a stamp");
    } else {
        camera_set_level(camera, editor->level_before);
        game_say(game, "cells more than 2^60 from the origin cannot be edited; r goes back to the start");
    }
}

void editor_leave(life_game *game) {
    if (game->editor.is_on) {
        game->editor.is_on = game->editor.is_selecting = false;
        stamp_drop(game);
        camera_set_level(&game->camera, game->editor.level_before);
        if (!game->camera.is_placed_by_hand) {
            camera_fit(&game->camera);
        }
    }
}

uint8_t editor_state_at_cursor(const life_game *game) {
    uint8_t state = 0;
    parlor_universe_get_state(game->universe, game->editor.x, game->editor.y, &state, NULL);
    return state;
}

uint8_t editor_toggled_state(const life_game *game) {
    return editor_state_at_cursor(game) == game->editor.state ? 0 : game->editor.state;
}

void editor_toggle(life_game *game) {
    const int64_t cell[] = {game->editor.x, game->editor.y};
    parlor_error *error = NULL;
    game_check(game, parlor_history_paint(game->history, cell, 2, editor_toggled_state(game), &error),
               &error);
}

static void answer_state(life_game *game, const char *answer) {
    const size_t last = parlor_universe_state_count(game->universe) - 1;
    uint64_t state = 0;
    if (read_decimal(answer, &state) && state >= 1 && state <= last) {
        game->editor.state = (uint8_t)state;
        game_say(game, "drawing in state %d", (int)state);
    } else if (last == 1) {
        game_say(game, "this rule has only one live state");
    } else {
        game_say(game, "this rule's live states are 1 to %zu", last);
    }
}

void editor_choose_state(life_game *game) {
    const char digit[] = {(char)game->key.code, '\0'};
    if (game->key.code == '0' && parlor_universe_state_count(game->universe) > 2) {
        question_ask(game, MODE_NUMBER, answer_state, "draw in state: ");
    } else {
        answer_state(game, digit);
    }
}

void editor_clear(life_game *game) {
    parlor_error *error = NULL;
    if (game_check(game, parlor_history_randomize(game->history, 0, 0, &error), &error)) {
        game_say(game, "cleared; u brings it back");
    }
}

void editor_move(life_game *game) {
    const int64_t distance = (int64_t)(game->key.is_shifted ? FAR_MOVE : 1) << game->camera.zoom;
    editor_move_to(game, game->editor.x + game->key.right * distance,
                   game->editor.y + game->key.down * distance);
}

// Only a stamp or a selection is of use where a character holds several cells.
void editor_zoom(life_game *game) {
    const int level = game->camera.level;
    const int furthest = game_mode_of(game) == MODE_EDIT ? CELL_LEVEL : FURTHEST_EDITING_LEVEL;
    camera_set_level(&game->camera, game->key.code == ']' ? level - 1 : level + (level < furthest));
}

static void reveal(const life_camera *camera, int64_t x, int64_t y) {
    int64_t across = 0;
    int64_t down = 0;
    camera_pixel_of(camera, x, y, &across, &down);
    parlor_view_pan(camera->view, across - editor_clamp(across, 0, (int64_t)camera->width - 1),
                    down - editor_clamp(down, 0, (int64_t)camera->height - 1), NULL);
}

void editor_reveal(life_game *game) {
    const life_camera *camera = &game->camera;
    const life_editor *editor = &game->editor;
    const parlor_area stamp = game->stamp.bounds;
    if (game->stamp.is_held && stamp.width >> camera->zoom < (int64_t)camera->width &&
        stamp.height >> camera->zoom < (int64_t)camera->height) {
        reveal(camera, editor->x + stamp.x, editor->y + stamp.y);
        reveal(camera, editor->x + stamp.x + stamp.width - 1, editor->y + stamp.y + stamp.height - 1);
    }
    reveal(camera, editor->x, editor->y);
}
