// The bytes that turn the frame on the terminal into the next one.

#ifndef C_LIFE_PLAYER_REDRAW_H_
#define C_LIFE_PLAYER_REDRAW_H_

#include <stddef.h>

#include "life/player/screen.h"

// Room for a move, a change of colour and a glyph.
enum { REDRAW_BYTES_PER_CELL = 48 };

// Fills the screen's `output`, and returns its length: 0 if nothing has changed.
size_t redraw_encode(const life_screen *screen);

#endif  // C_LIFE_PLAYER_REDRAW_H_
