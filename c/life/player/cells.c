#include "life/player/cells.h"

#include <stdlib.h>

#include "life/player/palette.h"

enum { NEWBORN_AGE = 1, OLD_AGE = 12, SHADE_LEVELS = 5, BRAILLE = 0x2800, FULL_BLOCK = 0x2588 };

// Under a rule with markings, the state of a cell that was once alive.
enum { ENVELOPE = 2 };

// These go by which pixels are lit: bit 0 for the upper, and bit 1 for the lower.
static const char ASCII_HALVES[] = " '.:";
static const int UNICODE_HALVES[] = {' ', 0x2580, 0x2584, FULL_BLOCK};
static const char ASCII_SHADES[][SHADE_LEVELS + 1] = {"     ", "''\"\"\"", "..,oo", ":+*#@"};

// The dot for each pixel of a 2x4 tile, row by row.
static const int BRAILLE_DOTS[] = {0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80};

typedef struct {
    const life_camera *camera;
    const uint8_t *shades;
    const uint8_t *ages;
    const uint8_t *states;  // NULL for a rule of two.
    life_palette palette;
    int darkest;  // Life is mostly sparse, so shades are drawn in proportion to the darkest in view.
} cells_frame;

typedef struct {
    int lit;    // A bit for each pixel, row by row.
    int level;  // How dense the lit pixels are, below SHADE_LEVELS.
    int youngest;
    int state;    // The lowest, since rules mostly number their signals before their wires.
    int marking;  // The highest state of its dead pixels.
} cells_tile;

static cells_tile read_tile(const cells_frame *frame, int across, int down) {
    const life_camera *camera = frame->camera;
    cells_tile tile = {.youngest = UINT8_MAX, .state = UINT8_MAX};
    int total = 0;
    int count = 0;
    for (int i = 0; i < camera->tile.width * camera->tile.height; i++) {
        const size_t x = (size_t)(across * camera->tile.width + i % camera->tile.width);
        const size_t y = (size_t)(down * camera->tile.height + i / camera->tile.width);
        const size_t at = y * camera->width + x;
        const bool is_inside = x < camera->width && y < camera->height;
        if (is_inside && frame->shades[at] != 0) {
            tile.lit |= 1 << i;
            tile.youngest = frame->ages[at] < tile.youngest ? frame->ages[at] : tile.youngest;
            tile.state =
                frame->states != NULL && frame->states[at] < tile.state ? frame->states[at] : tile.state;
            total += frame->shades[at];
            count++;
        } else if (is_inside && frame->states != NULL && frame->states[at] > tile.marking) {
            tile.marking = frame->states[at];
        }
    }
    tile.level = count == 0 ? 0 : (total - 1) * SHADE_LEVELS / (count * frame->darkest);
    return tile;
}

static int braille(int lit) {
    int dots = 0;
    for (size_t i = 0; i < sizeof BRAILLE_DOTS / sizeof BRAILLE_DOTS[0]; i++) {
        dots |= (lit >> i & 1) * BRAILLE_DOTS[i];
    }
    return BRAILLE + dots;
}

// `column` counts within the tile.
static int glyph_of(const life_camera *camera, cells_tile tile, int column) {
    int glyph = ASCII_SHADES[tile.lit & 3][tile.level];
    if (camera->tile.height == 1) {
        glyph = camera->unicode ? FULL_BLOCK : camera->tile.columns == 2 ? "[]"[column] : 'O';
    } else if (camera->tile.width == 2) {
        glyph = braille(tile.lit);
    } else if (camera->zoom == 0) {
        glyph = camera->unicode ? UNICODE_HALVES[tile.lit] : ASCII_HALVES[tile.lit];
    }
    return glyph;
}

// Ages say little of a pixel that holds many cells. There, Braille has only its colour to show density by.
static screen_colour colour_of(const life_camera *camera, cells_tile tile) {
    screen_colour colour = tile.youngest == NEWBORN_AGE ? COLOUR_NEWBORN
                           : tile.youngest >= OLD_AGE   ? COLOUR_OLD
                                                        : COLOUR_PLAIN;
    if (camera->zoom > 0) {
        colour = camera->unicode && tile.level < SHADE_LEVELS / 2 ? COLOUR_FAINT : COLOUR_PLAIN;
    }
    return colour;
}

static void draw_tiles(life_screen *screen, const cells_frame *frame, bool shows_dead) {
    const life_camera *camera = frame->camera;
    const screen_box box = camera->box;
    const bool needs_letter = !screen->terminal->has_colour && camera->level <= CELL_LEVEL;
    for (int row = 0; row < box.rows; row++) {
        for (int column = 0; column < box.columns; column++) {
            const cells_tile tile = read_tile(frame, column / camera->tile.columns, row);
            const int within = column % camera->tile.columns;
            if (tile.lit != 0 && frame->states != NULL) {
                screen_put(screen, box.column + column, box.row + row,
                           needs_letter ? palette_letter(tile.state) : glyph_of(camera, tile, within),
                           frame->palette.colours[tile.state]);
            } else if (tile.lit != 0) {
                screen_put(screen, box.column + column, box.row + row, glyph_of(camera, tile, within),
                           colour_of(camera, tile));
            } else if (tile.marking != 0) {
                const int glyph = tile.marking == ENVELOPE ? '~'
                                  : needs_letter           ? palette_letter(tile.marking)
                                                           : '#';
                screen_put(screen, box.column + column, box.row + row, glyph,
                           frame->palette.colours[tile.marking]);
            } else if (shows_dead && within == 0) {
                screen_put(screen, box.column + column, box.row + row, '.', COLOUR_FAINT);
            }
        }
    }
}

// Each pair of sides is drawn only if it takes no room from the cells.
static void draw_border(life_screen *screen, screen_box box, screen_box room) {
    const bool has_sides = box.columns + 2 <= room.columns;
    const bool has_ends = box.rows + 2 <= room.rows;
    for (int row = box.row - has_ends; row < box.row + box.rows + has_ends; row++) {
        const bool is_end = row < box.row || row == box.row + box.rows;
        for (int column = box.column; is_end && column < box.column + box.columns; column++) {
            screen_put(screen, column, row, '-', COLOUR_FAINT);
        }
        if (has_sides) {
            screen_put(screen, box.column - 1, row, is_end ? '+' : '|', COLOUR_FAINT);
            screen_put(screen, box.column + box.columns, row, is_end ? '+' : '|', COLOUR_FAINT);
        }
    }
}

bool cells_draw(life_screen *screen, const life_camera *camera, const parlor_universe *universe,
                bool shows_dead) {
    const size_t pixels = camera->width * camera->height;
    uint8_t *shades = malloc(3 * pixels);
    const bool is_drawn = shades != NULL && parlor_view_draw(camera->view, universe, shades, shades + pixels,
                                                             pixels, NULL) == PARLOR_OK;
    if (is_drawn) {
        // A power of two, so that the whole picture does not flicker with its darkest pixel.
        cells_frame frame = {camera, shades, shades + pixels, .darkest = 8};
        if (parlor_universe_state_count(universe) > 2 &&
            parlor_view_draw_states(camera->view, universe, shades + 2 * pixels, pixels, NULL) == PARLOR_OK) {
            frame.states = shades + 2 * pixels;
            frame.palette = palette_of(universe);
        }
        for (size_t i = 0; i < pixels; i++) {
            while (frame.darkest < shades[i]) {
                frame.darkest *= 2;
            }
        }
        draw_tiles(screen, &frame, shows_dead);
        draw_border(screen, camera->box, camera->room);
    }
    free(shades);
    return is_drawn;
}
