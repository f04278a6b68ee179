#include "life/player/marks.h"

#include <stdlib.h>

// The character that shows a pixel, counted within the camera's box; or one just outside that.
static int column_of(const life_camera *camera, int64_t across) {
    return across < 0                         ? -camera->tile.columns
           : across >= (int64_t)camera->width ? camera->box.columns
                                              : (int)across / camera->tile.width * camera->tile.columns;
}

static int row_of(const life_camera *camera, int64_t down) {
    return down < 0                          ? -1
           : down >= (int64_t)camera->height ? camera->box.rows
                                             : (int)down / camera->tile.height;
}

static void put(life_screen *screen, const life_camera *camera, int column, int row, int glyph) {
    const screen_box box = camera->box;
    if (column >= 0 && column < box.columns && row >= 0 && row < box.rows) {
        screen_put(screen, box.column + column, box.row + row, glyph, COLOUR_NOTICE);
    }
}

// `glyph` if the character shows no live cell, and otherwise what it does show.
static int unless_alive(const life_screen *screen, const life_camera *camera, int column, int row,
                        int glyph) {
    const int shown = screen_glyph_at(screen, camera->box.column + column, camera->box.row + row);
    const bool is_dead = shown == ' ' || shown == '~' || (shown == '.' && camera->level <= CELL_LEVEL);
    return is_dead && glyph != 0 ? glyph : shown;
}

static void mark_pixel(life_screen *screen, const life_camera *camera, int64_t across, int64_t down,
                       int glyph) {
    for (int i = 0; i < camera->tile.columns; i++) {
        put(screen, camera, column_of(camera, across) + i, row_of(camera, down), glyph);
    }
}

static void mark_cell(life_screen *screen, const life_camera *camera, int64_t x, int64_t y, int glyph) {
    int64_t across = 0;
    int64_t down = 0;
    if (camera_pixel_in_view(camera, x, y, &across, &down)) {
        mark_pixel(screen, camera, across, down, glyph);
    }
}

// Live cells change colour, and dead ones on the edge become a frame, which shows without colour too.
static void mark_area(life_screen *screen, const life_camera *camera, parlor_area area) {
    int64_t across = 0;
    int64_t down = 0;
    camera_pixel_of(camera, area.x, area.y, &across, &down);
    const int left = column_of(camera, across);
    const int top = row_of(camera, down);
    camera_pixel_of(camera, area.x + area.width - 1, area.y + area.height - 1, &across, &down);
    const int right = column_of(camera, across) + camera->tile.columns - 1;
    const int bottom = row_of(camera, down);
    for (int row = top; row <= bottom; row++) {
        for (int column = left; column <= right; column++) {
            const int edge = row == top || row == bottom ? '-' : column == left || column == right ? '|' : 0;
            put(screen, camera, column, row, unless_alive(screen, camera, column, row, edge));
        }
    }
}

static void mark_stamp(life_screen *screen, const life_editor *editor, bool is_preview) {
    const life_camera *camera = editor->camera;
    const size_t pixels = camera->width * camera->height;
    uint8_t *marks = malloc(pixels);
    const bool is_drawn = marks != NULL && parlor_editor_draw(editor->handle, editor->run->universe,
                                                              camera->view, marks, pixels, NULL) == PARLOR_OK;
    for (size_t i = 0; is_drawn && i < pixels; i++) {
        const int64_t across = (int64_t)(i % camera->width);
        const int64_t down = (int64_t)(i / camera->width);
        const int column = column_of(camera, across);
        const int row = row_of(camera, down);
        const int glyph = marks[i] == PARLOR_MARK_STAMP ? '*' : '`';
        if (marks[i] == PARLOR_MARK_STAMP && !is_preview) {
            mark_pixel(screen, camera, across, down, glyph);
        } else if (marks[i] != 0) {
            put(screen, camera, column, row, unless_alive(screen, camera, column, row, glyph));
        }
    }
    free(marks);
}

void marks_draw(life_screen *screen, const life_editor *editor, const life_stroke *stroke, bool is_preview) {
    const life_camera *camera = editor->camera;
    const parlor_area cursor = editor_area(editor, PARLOR_EDITOR_CURSOR);
    bool is_alive = false;
    for (size_t i = 0; i < stroke->count; i += 2) {
        mark_cell(screen, camera, stroke->cells[i], stroke->cells[i + 1], stroke->state != 0 ? 'O' : '.');
    }
    if (editor_mode_of(editor) == MODE_SELECT) {
        mark_area(screen, camera, editor_area(editor, PARLOR_EDITOR_SELECTION));
    }
    parlor_universe_get_cell(editor->run->universe, cursor.x, cursor.y, &is_alive, NULL);
    if (!is_preview) {
        mark_cell(screen, camera, cursor.x, cursor.y, is_alive ? 'X' : '+');
    }
    if (editor_mode_of(editor) == MODE_STAMP) {
        mark_stamp(screen, editor, is_preview);
    }
}
