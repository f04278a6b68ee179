#include "life/player/palette.h"

static const char LETTERS[] = "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

// The numbered colours from 16 are a cube with six levels a side: 0, 95, 135, 175, 215 and 255.
enum { CUBE = 16, LEVELS = 6, DARK_GREY = 240 };

static int level_of(uint8_t value) { return value < 48 ? 0 : value < 115 ? 1 : (value - 35) / 40; }

life_palette palette_of(const parlor_universe *universe) {
    uint8_t values[3 * MOST_STATES] = {0};
    life_palette palette;
    parlor_universe_colours(universe, values, sizeof values, NULL, NULL);
    for (int state = 0; state < MOST_STATES; state++) {
        const uint8_t *value = values + 3 * state;
        const int place = (level_of(value[0]) * LEVELS + level_of(value[1])) * LEVELS + level_of(value[2]);
        // Black or white would be lost on a terminal of that colour.
        palette.colours[state] =
            place == LEVELS * LEVELS * LEVELS - 1
                ? COLOUR_PLAIN
                : (screen_colour)(COLOUR_NUMBERED + (place == 0 ? DARK_GREY : CUBE + place));
    }
    return palette;
}

int palette_letter(int state) { return LETTERS[(size_t)(state - 1) % (sizeof LETTERS - 1)]; }
