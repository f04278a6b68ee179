#include "life/player/mouse.h"

#include <math.h>
#include <stdlib.h>

#include "life/player/editor.h"
#include "life/player/selection.h"
#include "life/player/stamp.h"

// Moves the cursor to the pointer. False if that is not over the cells.
static bool point(life_game *game) {
    int64_t x = 0;
    int64_t y = 0;
    const bool is_over_cells = camera_cell_at(&game->camera, game->key.column, game->key.row, &x, &y);
    if (is_over_cells) {
        editor_move_to(game, x, y);
    }
    return is_over_cells;
}

static void add_to_stroke(life_stroke *stroke, int64_t x, int64_t y) {
    stroke->cells[stroke->count++] = x;
    stroke->cells[stroke->count++] = y;
}

void mouse_press(life_game *game) {
    life_editor *editor = &game->editor;
    const bool is_over_cells = point(game);
    if (is_over_cells && editor->is_selecting) {
        selection_set(game, (parlor_area){editor->x, editor->y, 1, 1});
    } else if (is_over_cells && game->stamp.is_held) {
        stamp_put(game);
    } else if (is_over_cells && game->camera.level > CELL_LEVEL) {
        game_say(game, "a character holds several cells here; zoom in to draw");
    } else if (is_over_cells) {
        const uint64_t revision = parlor_history_revision(game->history);
        editor->stroke.state = editor_toggled_state(game);
        editor_toggle(game);
        editor->stroke.replaces_click = parlor_history_revision(game->history) != revision;
        if (editor->stroke.replaces_click) {
            add_to_stroke(&editor->stroke, editor->x, editor->y);
        }
    }
}

// A quick hand skips characters, so the stroke gets the whole line from where it was.
static void extend_stroke(life_game *game) {
    life_stroke *stroke = &game->editor.stroke;
    const int64_t x = stroke->cells[stroke->count - 2];
    const int64_t y = stroke->cells[stroke->count - 1];
    const double right = (double)(game->editor.x - x);
    const double down = (double)(game->editor.y - y);
    const double steps = fmax(fabs(right), fabs(down));
    for (int step = 1; step <= steps; step++) {
        if (stroke->count == MOST_STROKE_NUMBERS) {
            mouse_finish_stroke(game);
        }
        add_to_stroke(stroke, x + llround(right * step / steps), y + llround(down * step / steps));
    }
}

void mouse_drag(life_game *game) {
    if (point(game) && game->editor.stroke.count > 0) {
        extend_stroke(game);
    }
}

void mouse_finish_stroke(life_game *game) {
    life_stroke *stroke = &game->editor.stroke;
    if (stroke->count > (stroke->replaces_click ? 2 : 0)) {
        parlor_error *error = NULL;
        parlor_status status =
            stroke->replaces_click ? parlor_history_undo(game->history, NULL, NULL, &error) : PARLOR_OK;
        if (status == PARLOR_OK) {
            status = parlor_history_paint(game->history, stroke->cells, stroke->count, stroke->state, &error);
        }
        game_check(game, status, &error);
    }
    stroke->count = 0;
    stroke->replaces_click = false;
}

void mouse_zoom(life_game *game) {
    life_camera *camera = &game->camera;
    if (game->editor.is_on) {
        // The view keeps to the cursor, so that has to be where the zoom is.
        point(game);
    }
    if (!game->editor.is_on || camera->level + game->key.down <= FURTHEST_EDITING_LEVEL) {
        camera_zoom_at(camera, game->key.down, game->key.column, game->key.row);
        game->editor.level_before = camera->level;
    }
}
