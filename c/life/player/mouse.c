#include "life/player/mouse.h"

#include <math.h>

#include "life/player/selection.h"
#include "life/player/stamp.h"

// Moves the cursor to the pointer. False if that is not over the cells.
static bool point(life_editor *editor) {
    const life_key key = editor->console->key;
    int64_t x = 0;
    int64_t y = 0;
    const bool is_over_cells = camera_cell_at(editor->camera, key.column, key.row, &x, &y);
    if (is_over_cells) {
        editor_move_to(editor, x, y);
    }
    return is_over_cells;
}

static void add_to_stroke(life_stroke *stroke, int64_t x, int64_t y) {
    stroke->cells[stroke->count++] = x;
    stroke->cells[stroke->count++] = y;
}

static void begin_stroke(life_stroke *stroke, life_editor *editor) {
    const parlor_area cursor = editor_area(editor, PARLOR_EDITOR_CURSOR);
    const uint64_t revision = parlor_history_revision(editor->run->history);
    stroke->state = editor_toggled_state(editor);
    editor_toggle(editor);
    stroke->replaces_click = parlor_history_revision(editor->run->history) != revision;
    if (stroke->replaces_click) {
        add_to_stroke(stroke, cursor.x, cursor.y);
    }
}

void mouse_press(life_mouse *mouse) {
    life_editor *editor = mouse->editor;
    const editor_mode mode = point(editor) ? editor_mode_of(editor) : MODE_WATCH;
    if (mode == MODE_SELECT) {
        selection_set(editor, editor_area(editor, PARLOR_EDITOR_CURSOR));
    } else if (mode == MODE_STAMP) {
        stamp_put(editor);
    } else if (mode == MODE_EDIT && editor->camera->level > CELL_LEVEL) {
        console_say(editor->console, "a character holds several cells here; zoom in to draw");
    } else if (mode == MODE_EDIT) {
        begin_stroke(&mouse->stroke, editor);
    }
}

// A quick hand skips characters, so the stroke gets the whole line from where it was.
static void extend_stroke(life_mouse *mouse) {
    life_stroke *stroke = &mouse->stroke;
    const parlor_area cursor = editor_area(mouse->editor, PARLOR_EDITOR_CURSOR);
    const int64_t x = stroke->cells[stroke->count - 2];
    const int64_t y = stroke->cells[stroke->count - 1];
    const double right = (double)(cursor.x - x);
    const double down = (double)(cursor.y - y);
    const double steps = fmax(fabs(right), fabs(down));
    for (int step = 1; step <= steps; step++) {
        if (stroke->count == MOST_STROKE_NUMBERS) {
            mouse_finish_stroke(mouse);
        }
        add_to_stroke(stroke, x + llround(right * step / steps), y + llround(down * step / steps));
    }
}

void mouse_drag(life_mouse *mouse) {
    if (point(mouse->editor) && mouse->stroke.count > 0) {
        extend_stroke(mouse);
    }
}

void mouse_finish_stroke(life_mouse *mouse) {
    life_stroke *stroke = &mouse->stroke;
    if (stroke->count > (stroke->replaces_click ? 2 : 0)) {
        parlor_history *history = mouse->editor->run->history;
        parlor_error *error = NULL;
        parlor_status status =
            stroke->replaces_click ? parlor_history_undo(history, NULL, NULL, &error) : PARLOR_OK;
        if (status == PARLOR_OK) {
            status = parlor_history_paint(history, stroke->cells, stroke->count, stroke->state, &error);
        }
        console_check(mouse->editor->console, status, &error);
    }
    stroke->count = 0;
    stroke->replaces_click = false;
}

void mouse_zoom(life_mouse *mouse) {
    life_editor *editor = mouse->editor;
    const life_key key = editor->console->key;
    if (editor->is_on) {
        // The view keeps to the cursor, so that has to be where the zoom is.
        point(editor);
    }
    if (!editor->is_on || editor->camera->level + key.down <= FURTHEST_EDITING_LEVEL) {
        camera_zoom_at(editor->camera, key.down, key.column, key.row);
        editor->level_before = editor->camera->level;
    }
}
