#include "life/player/editor.h"

enum { FAR_MOVE = 8, MOST_STAMP_NUMBERS = 512 };

// As far out as the library edits. It also keeps sums of coordinates from overflowing.
static const int64_t FURTHEST = INT64_C(1) << 60;

static int64_t clamp(int64_t value, int64_t low, int64_t high) {
    return value < low ? low : value > high ? high : value;
}

static void move_cursor(life_game *game, int64_t right, int64_t down) {
    parlor_area board = {0};
    parlor_universe_board(game->universe, &board, NULL);
    if (board.width == 0) {
        board = (parlor_area){-FURTHEST, -FURTHEST, 2 * FURTHEST, 2 * FURTHEST};
    }
    game->editor.x = clamp(game->editor.x + right, board.x, board.x + board.width - 1);
    game->editor.y = clamp(game->editor.y + down, board.y, board.y + board.height - 1);
}

void editor_enter(life_game *game) {
    life_camera *camera = &game->camera;
    life_editor *editor = &game->editor;
    editor->level_before = camera->level;
    if (camera->level > camera_cell_level(camera)) {
        camera_set_level(camera, camera_cell_level(camera));
    }
    editor->is_on = parlor_view_cell_at(camera->view, (int64_t)camera->width / 2, (int64_t)camera->height / 2,
                                        &editor->x, &editor->y, NULL) == PARLOR_OK &&
                    clamp(editor->x, -FURTHEST, FURTHEST) == editor->x &&
                    clamp(editor->y, -FURTHEST, FURTHEST) == editor->y;
    if (editor->is_on) {
        editor->has_stamp = false;
        game_set_running(game, false);
        game_say(game, "arrows move; Space or a click toggles; Tab picks a stamp; c clears; u undoes");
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
static size_t cells_in_hand(const life_editor *editor, int64_t cells[MOST_STAMP_NUMBERS]) {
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

static bool is_on_live_cell(const life_game *game) {
    bool is_alive = false;
    parlor_universe_get_cell(game->universe, game->editor.x, game->editor.y, &is_alive, NULL);
    return is_alive;
}

static void put_down(life_game *game) {
    int64_t cells[MOST_STAMP_NUMBERS];
    const size_t count = cells_in_hand(&game->editor, cells);
    const bool alive = game->editor.has_stamp || !is_on_live_cell(game);
    parlor_error *error = NULL;
    game_check(game, parlor_history_set_cells(game->history, cells, count, alive, &error), &error);
}

static void click(life_game *game, life_key key) {
    const life_camera *camera = &game->camera;
    const int column = key.column - camera->box.column;
    const int row = key.row - camera->box.row;
    if (column >= 0 && column < camera->box.columns && row >= 0 && row < camera->box.rows) {
        parlor_view_cell_at(camera->view, column / camera->tile.columns, row, &game->editor.x,
                            &game->editor.y, NULL);
        put_down(game);
    }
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

static void clear(life_game *game) {
    parlor_error *error = NULL;
    if (game_check(game, parlor_history_randomize(game->history, 0, 0, &error), &error)) {
        game_say(game, "cleared; u brings it back");
    }
}

bool editor_key(life_game *game, life_key key) {
    life_editor *editor = &game->editor;
    const int64_t distance = key.is_shifted ? FAR_MOVE : 1;
    bool is_taken = true;
    if (key.right != 0 || key.down != 0) {
        move_cursor(game, key.right * distance, key.down * distance);
    } else if (key.code == ' ') {
        put_down(game);
    } else if (key.code == KEY_CLICK) {
        click(game, key);
    } else if (key.code == KEY_TAB || key.code == KEY_BACK_TAB) {
        pick_stamp(game, key.code == KEY_TAB);
    } else if (key.code == 'o') {
        // Mirroring comes last, and so reverses the turn.
        editor->turns += editor->is_mirrored ? 3 : 1;
    } else if (key.code == 'm') {
        editor->is_mirrored = !editor->is_mirrored;
    } else if (key.code == 'c') {
        clear(game);
    } else if (key.code == KEY_ESCAPE && editor->has_stamp) {
        editor->has_stamp = false;
    } else if (key.code == 'e' || key.code == KEY_ESCAPE) {
        editor_leave(game);
    } else if (key.code == '[' || key.code == ']') {
        const int level = game->camera.level + (key.code == '[' ? 1 : -1);
        camera_set_level(&game->camera, (int)clamp(level, 0, camera_cell_level(&game->camera)));
    } else {
        is_taken = false;
    }
    return is_taken;
}

// Turns a cell's coordinates into its place in the view, counted from the top left.
static void locate(const life_camera *camera, int64_t *x, int64_t *y) {
    int64_t left = 0;
    int64_t top = 0;
    parlor_view_cell_at(camera->view, 0, 0, &left, &top, NULL);
    *x -= left;
    *y -= top;
}

void editor_reveal(life_game *game) {
    life_camera *camera = &game->camera;
    int64_t column = game->editor.x;
    int64_t row = game->editor.y;
    locate(camera, &column, &row);
    parlor_view_pan(camera->view, column - clamp(column, 0, (int64_t)camera->width - 1),
                    row - clamp(row, 0, (int64_t)camera->height - 1), NULL);
}

static void mark(life_game *game, int64_t x, int64_t y, int glyph) {
    const life_camera *camera = &game->camera;
    int64_t column = x;
    int64_t row = y;
    locate(camera, &column, &row);
    const bool is_in_view =
        column >= 0 && column < (int64_t)camera->width && row >= 0 && row < (int64_t)camera->height;
    for (int i = 0; is_in_view && i < camera->tile.columns; i++) {
        screen_put(&game->screen, camera->box.column + (int)column * camera->tile.columns + i,
                   camera->box.row + (int)row, glyph, INK_NOTICE);
    }
}

void editor_draw(life_game *game) {
    const life_editor *editor = &game->editor;
    int64_t cells[MOST_STAMP_NUMBERS];
    const size_t count = cells_in_hand(editor, cells);
    mark(game, editor->x, editor->y, is_on_live_cell(game) ? 'X' : '+');
    for (size_t i = 0; editor->has_stamp && i < count; i += 2) {
        mark(game, cells[i], cells[i + 1], '*');
    }
}
