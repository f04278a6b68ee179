#include "life/player/camera.h"

#include <stdlib.h>
#include <string.h>

#include "life/facts.h"

// A character is about twice as tall as it is wide, so the 1x1 tile is the only one whose cells are not
// square. ASCII has all but the last.
static const camera_tile TILES[] = {{2, 1, 1}, {1, 1, 1}, {1, 1, 2}, {1, 2, 4}};

enum { PAIR_LEVEL = 2, BRAILLE_LEVEL = 3 };

// A view that keeps fitting zooms in again once the pattern takes less of it than this.
static const double TOO_EMPTY = 0.25;

parlor_status camera_open(life_camera *camera, const parlor_universe *universe, bool unicode,
                          parlor_error **error) {
    *camera = (life_camera){.universe = universe, .unicode = unicode, .motion = CAMERA_FOLLOWING};
    camera->board = fact_text(universe, PARLOR_FACT_BOARD);
    return parlor_view_new(universe, 1, 1, &camera->view, error);
}

void camera_close(life_camera *camera) {
    parlor_view_free(camera->view);
    free(camera->board);
}

bool camera_follow_board(life_camera *camera) {
    life_camera fresh;
    const bool has_changed =
        camera_open(&fresh, camera->universe, camera->unicode, NULL) == PARLOR_OK &&
        (fresh.board == NULL || camera->board == NULL || strcmp(fresh.board, camera->board) != 0);
    if (has_changed) {
        fresh.room = camera->room;
        camera_close(camera);
        *camera = fresh;
        camera_fit(camera);
    } else {
        camera_close(&fresh);
    }
    return has_changed;
}

static size_t at_least_one(int count) { return count > 1 ? (size_t)count : 1; }

static int last_tile(const life_camera *camera) { return camera->unicode ? BRAILLE_LEVEL : PAIR_LEVEL; }

// The closest that fitting goes. Half blocks are square, so they give way only to a whole board.
static int usual_level(const life_camera *camera) {
    parlor_area board = {0};
    parlor_universe_board(camera->universe, &board, NULL);
    const bool fits =
        board.width > 0 && board.width <= camera->room.columns && board.height <= camera->room.rows;
    return camera->unicode && !fits ? PAIR_LEVEL : CELL_LEVEL;
}

// Reads back the shape that the view has taken.
static void measure(life_camera *camera) {
    const camera_tile tile = camera->tile;
    parlor_view_shape(camera->view, &camera->width, &camera->height, &camera->zoom, NULL);
    camera->level =
        (camera->level < last_tile(camera) ? camera->level : last_tile(camera)) + (int)camera->zoom;
    camera->box.columns = ((int)camera->width + tile.width - 1) / tile.width * tile.columns;
    camera->box.rows = ((int)camera->height + tile.height - 1) / tile.height;
    camera->box.column = camera->room.column + (camera->room.columns - camera->box.columns) / 2;
    camera->box.row = camera->room.row + (camera->room.rows - camera->box.rows) / 2;
}

void camera_set_level(life_camera *camera, int level) {
    const int tile = level < 0 ? 0 : level < last_tile(camera) ? level : last_tile(camera);
    camera->level = tile;
    camera->tile = TILES[tile];
    parlor_view_set_shape(camera->view,
                          at_least_one(camera->room.columns / camera->tile.columns * camera->tile.width),
                          at_least_one(camera->room.rows * camera->tile.height),
                          level > last_tile(camera) ? (uint32_t)(level - last_tile(camera)) : 0, NULL);
    measure(camera);
}

void camera_set_room(life_camera *camera, screen_box room) {
    if (room.columns != camera->room.columns || room.rows != camera->room.rows) {
        camera->room = room;
        camera_set_level(camera, camera->level);
        if (!camera->is_placed_by_hand) {
            camera_fit(camera);
        }
    }
}

bool camera_cell_at(const life_camera *camera, int column, int row, int64_t *x, int64_t *y) {
    const screen_box box = camera->box;
    return column >= box.column && column < box.column + box.columns && row >= box.row &&
           row < box.row + box.rows &&
           parlor_view_cell_at(camera->view,
                               (column - box.column) / camera->tile.columns * camera->tile.width,
                               (row - box.row) * camera->tile.height, x, y, NULL) == PARLOR_OK;
}

bool camera_pixel_of(const life_camera *camera, int64_t x, int64_t y, int64_t *across, int64_t *down) {
    int64_t left = 0;
    int64_t top = 0;
    const bool is_known = camera->zoom < FURTHEST_EDITING_LEVEL &&
                          parlor_view_cell_at(camera->view, 0, 0, &left, &top, NULL) == PARLOR_OK;
    // Unsigned, since the two may lie on either side of where coordinates overflow.
    *across = is_known ? (int64_t)((uint64_t)x - (uint64_t)left) >> camera->zoom : 0;
    *down = is_known ? (int64_t)((uint64_t)y - (uint64_t)top) >> camera->zoom : 0;
    return is_known;
}

static int64_t overshoot(int64_t pixel, size_t length) {
    return pixel < 0 ? pixel : pixel >= (int64_t)length ? pixel + 1 - (int64_t)length : 0;
}

bool camera_pixel_in_view(const life_camera *camera, int64_t x, int64_t y, int64_t *across, int64_t *down) {
    return camera_pixel_of(camera, x, y, across, down) && overshoot(*across, camera->width) == 0 &&
           overshoot(*down, camera->height) == 0;
}

void camera_reveal(const life_camera *camera, int64_t x, int64_t y) {
    int64_t across = 0;
    int64_t down = 0;
    camera_pixel_of(camera, x, y, &across, &down);
    parlor_view_pan(camera->view, overshoot(across, camera->width), overshoot(down, camera->height), NULL);
}

void camera_pan(life_camera *camera, int right, int down, bool is_far) {
    // By whole tiles, so that the glyphs move and do not change.
    const int parts = is_far ? 2 : 8;
    const int64_t across = (int64_t)at_least_one(camera->room.columns / camera->tile.columns / parts);
    const int64_t along = (int64_t)at_least_one(camera->room.rows / parts);
    parlor_view_pan(camera->view, right * across * camera->tile.width, down * along * camera->tile.height,
                    NULL);
    camera->motion = CAMERA_STILL;
    camera->is_placed_by_hand = true;
}

void camera_zoom(life_camera *camera, int levels_out) {
    camera_set_level(camera, camera->level + levels_out);
    camera->motion = camera->motion == CAMERA_STILL ? CAMERA_STILL : CAMERA_FOLLOWING;
    camera->is_placed_by_hand = true;
}

void camera_zoom_at(life_camera *camera, int levels_out, int column, int row) {
    int64_t x = 0;
    int64_t y = 0;
    int64_t across = 0;
    int64_t down = 0;
    const bool has_cell = camera_cell_at(camera, column, row, &x, &y);
    camera_zoom(camera, levels_out);
    if (has_cell && camera_pixel_of(camera, x, y, &across, &down)) {
        parlor_view_pan(camera->view,
                        across - (column - camera->box.column) / camera->tile.columns * camera->tile.width,
                        down - (row - camera->box.row) * camera->tile.height, NULL);
        camera->motion = CAMERA_STILL;
    }
}

// A denser tile is better than zooming out, since it still shows every cell. `area` is NULL for the pattern.
static void fit(life_camera *camera, const parlor_area *area) {
    int level = usual_level(camera);
    do {
        camera_set_level(camera, level++);
        if (area != NULL) {
            parlor_view_fit_area(camera->view, area, NULL);
        } else {
            parlor_view_fit(camera->view, camera->universe, NULL);
        }
        measure(camera);
    } while (camera->zoom > 0 && level <= last_tile(camera));
    camera->is_placed_by_hand = false;
}

void camera_fit_area(life_camera *camera, parlor_area area) {
    fit(camera, &area);
    camera->motion = CAMERA_STILL;
}

void camera_fit(life_camera *camera) {
    parlor_area remains = {0};
    if (camera->leaves_out_ships &&
        parlor_universe_bounds_without_ships(camera->universe, &remains, NULL) == PARLOR_OK) {
        camera_fit_area(camera, remains);
    } else {
        fit(camera, NULL);
        camera->motion = camera->motion == CAMERA_FITTING ? CAMERA_FITTING : CAMERA_FOLLOWING;
    }
}

bool camera_track(life_camera *camera) {
    double filled = 0;
    if (camera->motion != CAMERA_STILL) {
        parlor_view_follow(camera->view, camera->universe, &filled, NULL);
    }
    const bool has_shrunk = filled > 0 && filled < TOO_EMPTY && camera->level > usual_level(camera);
    if (camera->motion == CAMERA_FITTING && (filled > 1 || has_shrunk)) {
        camera_fit(camera);
    }
    return filled <= 1 || camera->motion == CAMERA_FITTING || camera->is_placed_by_hand;
}
