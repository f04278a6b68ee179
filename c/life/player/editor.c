#include "life/player/editor.h"

enum { FAR_MOVE = 8, MOST_STAMP_NUMBERS = 512 };

// As far out as the library edits. It also keeps sums of coordinates from overflowing.
static const int64_t FURTHEST = INT64_C(1) << 60;

static int64_t clamp(int64_t value, int64_t low, int64_t high) {
    return value < low ? low : value > high ? high : value;
}

void editor_move_to(life_game *game, int64_t x, int64_t y) {
    parlor_area board = {0};
    parlor_universe_board(game->universe, &board, NULL);
    if (board.width == 0) {
        board = (parlor_area){-FURTHEST, -FURTHEST, 2 * FURTHEST, 2 * FURTHEST};
    }
    game->editor.x = clamp(x, board.x, board.x + board.width - 1);
    game->editor.y = clamp(y, board.y, board.y + board.height - 1);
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
                    clamp(editor->x, -FURTHEST, FURTHEST) == editor->x &&
                    clamp(editor->y, -FURTHEST, FURTHEST) == editor->y;
    if (editor->is_on) {
        editor->has_stamp = false;
        game_set_running(game, false);
        game_say(game, "arrows move; Space toggles; drag to draw; Tab picks a stamp; c clears; u undoes");
    } else {
        camera_set_level(camera, editor->level_before);
        game_say(game, "cells more than 2^60 from the origin cannot be edited; r goes back to the start");
    }
}

void editor_leave(life_game *game) {
    if (game->editor.is_on) {
        game->editor.is_on = false;
        camera_set_level(&game->camera, game->editor.level_before);
        if (!game->camera.is_placed_by_hand) {
            camera_fit(&game->camera);
        }
    }
}

// Fills `cells` with x, y, x, y... for the stamp, or else the one cell at the cursor. Returns the count.
static size_t cells_at_cursor(const life_editor *editor, int64_t cells[MOST_STAMP_NUMBERS]) {
    size_t count = 0;
    if (!editor->has_stamp || parlor_stamp_cells(editor->stamp, editor->turns, editor->is_mirrored, cells,
                                                 MOST_STAMP_NUMBERS, &count, NULL) != PARLOR_OK) {
        cells[0] = cells[1] = 0;
        count = 2;
    }
    for (size_t i = 0; i < count; i += 2) {
        cells[i] += editor->x;
        cells[i + 1] += editor->y;
    }
    return count;
}

bool editor_is_on_live_cell(const life_game *game) {
    bool is_alive = false;
    parlor_universe_get_cell(game->universe, game->editor.x, game->editor.y, &is_alive, NULL);
    return is_alive;
}

void editor_put(life_game *game) {
    int64_t cells[MOST_STAMP_NUMBERS];
    const size_t count = cells_at_cursor(&game->editor, cells);
    const bool alive = game->editor.has_stamp || !editor_is_on_live_cell(game);
    parlor_error *error = NULL;
    game_check(game, parlor_history_set_cells(game->history, cells, count, alive, &error), &error);
}

// The stamps form a ring, with the single cell between the last and the first.
static void pick_stamp(life_game *game, bool is_next) {
    life_editor *editor = &game->editor;
    size_t count = 0;
    while (parlor_stamp_name(count) != NULL) {
        count++;
    }
    editor->stamp = ((editor->has_stamp ? editor->stamp : count) + (is_next ? 1 : count)) % (count + 1);
    editor->has_stamp = editor->stamp < count;
    if (editor->has_stamp) {
        game_say(game, "%s: Space puts it down; o turns; m flips; Esc drops it",
                 parlor_stamp_name(editor->stamp));
    }
}

void editor_clear(life_game *game) {
    parlor_error *error = NULL;
    if (game_check(game, parlor_history_randomize(game->history, 0, 0, &error), &error)) {
        game_say(game, "cleared; u brings it back");
    }
}

void editor_move(life_game *game) {
    const int64_t distance = game->key.is_shifted ? FAR_MOVE : 1;
    editor_move_to(game, game->editor.x + game->key.right * distance,
                   game->editor.y + game->key.down * distance);
}

void editor_next_stamp(life_game *game) { pick_stamp(game, true); }

void editor_previous_stamp(life_game *game) { pick_stamp(game, false); }

// Mirroring comes last, and so reverses the turn.
void editor_turn_stamp(life_game *game) { game->editor.turns += game->editor.is_mirrored ? 3 : 1; }

void editor_flip_stamp(life_game *game) { game->editor.is_mirrored = !game->editor.is_mirrored; }

void editor_drop_stamp(life_game *game) { game->editor.has_stamp = false; }

void editor_zoom(life_game *game) {
    const int level = game->camera.level;
    camera_set_level(&game->camera, game->key.code == ']' ? level - 1 : level + (level < CELL_LEVEL));
}

void editor_reveal(life_game *game) {
    const life_camera *camera = &game->camera;
    int64_t across = 0;
    int64_t down = 0;
    camera_pixel_of(camera, game->editor.x, game->editor.y, &across, &down);
    parlor_view_pan(camera->view, across - clamp(across, 0, (int64_t)camera->width - 1),
                    down - clamp(down, 0, (int64_t)camera->height - 1), NULL);
}

static void mark(life_game *game, int64_t x, int64_t y, int glyph) {
    const life_camera *camera = &game->camera;
    const camera_tile tile = camera->tile;
    int64_t across = 0;
    int64_t down = 0;
    const bool is_in_view = camera_pixel_of(camera, x, y, &across, &down) && across >= 0 &&
                            across < (int64_t)camera->width && down >= 0 && down < (int64_t)camera->height;
    for (int i = 0; is_in_view && i < tile.columns; i++) {
        screen_put(&game->screen, camera->box.column + (int)across / tile.width * tile.columns + i,
                   camera->box.row + (int)down / tile.height, glyph, COLOUR_NOTICE);
    }
}

void editor_draw(life_game *game) {
    const life_editor *editor = &game->editor;
    int64_t cells[MOST_STAMP_NUMBERS];
    const size_t count = cells_at_cursor(editor, cells);
    for (size_t i = 0; i < editor->stroke.count; i += 2) {
        mark(game, editor->stroke.cells[i], editor->stroke.cells[i + 1], editor->stroke.is_alive ? 'O' : '.');
    }
    mark(game, editor->x, editor->y, editor_is_on_live_cell(game) ? 'X' : '+');
    for (size_t i = 0; editor->has_stamp && i < count; i += 2) {
        mark(game, cells[i], cells[i + 1], '*');
    }
}
