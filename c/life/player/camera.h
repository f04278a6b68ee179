// Which cells are on the screen, and how large: the library's view, in characters.

#ifndef C_LIFE_PLAYER_CAMERA_H_
#define C_LIFE_PLAYER_CAMERA_H_

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "life/player/screen.h"
#include "parlor.h"

// A tile is what one glyph draws: `width` by `height` pixels, in `columns` characters.
typedef struct {
    int columns, width, height;
} camera_tile;

// Up to the first of these, each cell has a character to itself.
enum { CELL_LEVEL = 1, FURTHEST_EDITING_LEVEL = 32 };

typedef enum {
    CAMERA_STILL,
    CAMERA_FOLLOWING,  // It pans after the pattern, for as long as all of that fits.
    CAMERA_FITTING,    // It zooms too.
} camera_motion;

typedef struct {
    const parlor_universe *universe;
    parlor_view *view;
    bool unicode;
    camera_motion motion;
    bool is_placed_by_hand;  // So a resize must not fit it again.
    bool leaves_out_ships;   // When it fits.
    char *board;             // The one that the view was made for.
    int level;               // From 0, the closest. The first few are tiles, and the rest zoom.
    screen_box room;         // Where it may draw.
    // These follow from the level and the room.
    camera_tile tile;
    uint32_t zoom;
    size_t width, height;  // In pixels.
    screen_box box;        // Where it does draw: the middle of the room, if the board is smaller.
} life_camera;

// Call camera_close whether or not this succeeds.
parlor_status camera_open(life_camera *camera, const parlor_universe *universe, bool unicode,
                          parlor_error **error);
void camera_close(life_camera *camera);

// Makes the view again if the universe is now on another board. Returns whether it is.
bool camera_follow_board(life_camera *camera);

void camera_set_room(life_camera *camera, screen_box room);
void camera_set_level(life_camera *camera, int level);

// Gives the top-left cell of a character of the screen. False if it shows none, or they are too far out.
bool camera_cell_at(const life_camera *camera, int column, int row, int64_t *x, int64_t *y);

// Gives the pixel that holds a cell, counted from the view's top left. False if the view is too far out.
bool camera_pixel_of(const life_camera *camera, int64_t x, int64_t y, int64_t *across, int64_t *down);

// The same, but false too if that pixel is outside the view.
bool camera_pixel_in_view(const life_camera *camera, int64_t x, int64_t y, int64_t *across, int64_t *down);

// Pans as little as brings a cell into view.
void camera_reveal(const life_camera *camera, int64_t x, int64_t y);

// What the keys do. A pan is by an eighth of the screen, or by half.
void camera_pan(life_camera *camera, int right, int down, bool is_far);
void camera_zoom(life_camera *camera, int levels_out);
void camera_fit(life_camera *camera);

// Fits some cells, and stays there.
void camera_fit_area(life_camera *camera, parlor_area area);

// Zooms so that what is at a character of the screen stays there.
void camera_zoom_at(life_camera *camera, int levels_out, int column, int row);

// Keeps up with the pattern, as `motion` says. Returns false if it has outgrown a view that was fitted to it.
bool camera_track(life_camera *camera);

#endif  // C_LIFE_PLAYER_CAMERA_H_
