// How the states of a rule are told apart: by colour, or where there is none by a character.

#ifndef C_LIFE_PLAYER_PALETTE_H_
#define C_LIFE_PLAYER_PALETTE_H_

#include "life/player/screen.h"
#include "parlor.h"

enum { MOST_STATES = 256 };

typedef struct {
    screen_colour colours[MOST_STATES];
} life_palette;

// The nearest that a terminal has to the rule's own colours.
life_palette palette_of(const parlor_universe *universe);

// 1 to 9, A to Z, a to z, and then round again.
int palette_letter(int state);

#endif  // C_LIFE_PLAYER_PALETTE_H_
