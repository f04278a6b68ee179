#include "life/player/marks.h"

#include "life/player/editor.h"
#include "life/player/selection.h"

// A stamp has many cells, so the library is asked only once where the view is.
typedef struct {
    life_screen *screen;
    const life_camera *camera;
    int64_t left, top;
} marks_frame;

// The character that shows a cell, counted within the camera's box; or one just outside that.
static int column_of(const marks_frame *frame, int64_t x) {
    const life_camera *camera = frame->camera;
    const int64_t across = (x - frame->left) >> camera->zoom;
    return across < 0                         ? -camera->tile.columns
           : across >= (int64_t)camera->width ? camera->box.columns
                                              : (int)across / camera->tile.width * camera->tile.columns;
}

static int row_of(const marks_frame *frame, int64_t y) {
    const life_camera *camera = frame->camera;
    const int64_t down = (y - frame->top) >> camera->zoom;
    return down < 0                          ? -1
           : down >= (int64_t)camera->height ? camera->box.rows
                                             : (int)down / camera->tile.height;
}

static bool is_in_box(screen_box box, int column, int row) {
    return column >= 0 && column < box.columns && row >= 0 && row < box.rows;
}

static void mark(const marks_frame *frame, int64_t x, int64_t y, int glyph) {
    const screen_box box = frame->camera->box;
    const int column = column_of(frame, x);
    const int row = row_of(frame, y);
    for (int i = 0; is_in_box(box, column, row) && i < frame->camera->tile.columns; i++) {
        screen_put(frame->screen, box.column + column + i, box.row + row, glyph, COLOUR_NOTICE);
    }
}

// Live cells change colour, and dead ones on the edge become a frame, which shows without colour too.
static void mark_area(const marks_frame *frame, parlor_area area) {
    const screen_box box = frame->camera->box;
    const int left = column_of(frame, area.x);
    const int right = column_of(frame, area.x + area.width - 1) + frame->camera->tile.columns - 1;
    const int top = row_of(frame, area.y);
    const int bottom = row_of(frame, area.y + area.height - 1);
    for (int row = top; row <= bottom; row++) {
        for (int column = left; column <= right; column++) {
            const int glyph = screen_glyph_at(frame->screen, box.column + column, box.row + row);
            const bool is_dead = glyph == ' ' || (glyph == '.' && frame->camera->level <= CELL_LEVEL);
            const int edge = row == top || row == bottom         ? '-'
                             : column == left || column == right ? '|'
                                                                 : glyph;
            if (is_in_box(box, column, row)) {
                screen_put(frame->screen, box.column + column, box.row + row, is_dead ? edge : glyph,
                           COLOUR_NOTICE);
            }
        }
    }
}

static void mark_stamp(const marks_frame *frame, const life_stamp *stamp, int64_t x, int64_t y) {
    const parlor_area bounds = stamp->bounds;
    if (stamp->count == 0 && bounds.width > 0) {
        mark_area(frame, (parlor_area){x + bounds.x, y + bounds.y, bounds.width, bounds.height});
    }
    for (size_t i = 0; i < stamp->count; i += 2) {
        mark(frame, x + stamp->cells[i], y + stamp->cells[i + 1], '*');
    }
}

void marks_draw(life_game *game) {
    const life_editor *editor = &game->editor;
    const life_stroke *stroke = &editor->stroke;
    marks_frame frame = {.screen = &game->screen, .camera = &game->camera};
    if (game->camera.zoom < FURTHEST_EDITING_LEVEL &&
        parlor_view_cell_at(game->camera.view, 0, 0, &frame.left, &frame.top, NULL) == PARLOR_OK) {
        for (size_t i = 0; i < stroke->count; i += 2) {
            mark(&frame, stroke->cells[i], stroke->cells[i + 1], stroke->state != 0 ? 'O' : '.');
        }
        if (editor->is_selecting) {
            mark_area(&frame, selection_area(editor));
        }
        mark(&frame, editor->x, editor->y, editor_state_at_cursor(game) != 0 ? 'X' : '+');
        if (game->stamp.is_held) {
            mark_stamp(&frame, &game->stamp, editor->x, editor->y);
        }
    }
}
