// A frame, drawn in memory.

#ifndef C_LIFE_PLAYER_SCREEN_H_
#define C_LIFE_PLAYER_SCREEN_H_

#include <locale.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "life/player/terminal.h"

// After these come the terminal's 256 numbered colours, from COLOUR_NUMBERED.
enum { COLOUR_PLAIN, COLOUR_NEWBORN, COLOUR_OLD, COLOUR_NOTICE, COLOUR_FAINT, COLOUR_NUMBERED };
typedef uint16_t screen_colour;

// The glyph after one that is two columns wide.
enum { RIGHT_HALF = 0 };

// The output for a cell: a move, a change of colour and a glyph.
enum { MOST_BYTES_PER_CELL = 48 };

typedef struct {
    int32_t glyph;    // A Unicode code point.
    uint16_t accent;  // One of no width that follows it, or 0.
    screen_colour colour;
} screen_cell;

typedef struct {
    int column, row, columns, rows;
} screen_box;

typedef struct {
    const life_terminal *terminal;
    int columns, rows;
    screen_cell *next;   // The frame being drawn, row by row.
    screen_cell *shown;  // What the terminal shows,
    bool is_stale;       // unless this is set.
    char *output;
    locale_t unicode;  // For the widths of characters; or 0, if text is kept to ASCII.
} life_screen;

// Takes the terminal's present size, and forgets what it shows. Returns false if memory ran out, and keeps
// the size that it had.
bool screen_resize(life_screen *screen);
void screen_allow_unicode(life_screen *screen);
void screen_close(life_screen *screen);

void screen_wipe(life_screen *screen, screen_box box);

// A space, beyond the edges.
int screen_glyph_at(const life_screen *screen, int column, int row);

// These two clip at the edges. A character that cannot be shown, or that would act on the terminal, shows as
// '?'.
void screen_put(life_screen *screen, int column, int row, int glyph, screen_colour colour);
int screen_print(life_screen *screen, int column, int row, const char *text,
                 screen_colour colour);  // The next column.

// Prints `text` in `box`, broken at spaces and newlines, less its first `skipped` lines. Returns how many
// lines it has in all, so a box of no rows measures it.
int screen_print_wrapped(life_screen *screen, screen_box box, const char *text, int skipped,
                         screen_colour colour);

#endif  // C_LIFE_PLAYER_SCREEN_H_
