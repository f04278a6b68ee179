// Sending a frame to the terminal: only what differs from the last one, in one write.

#ifndef C_LIFE_PLAYER_REDRAW_H_
#define C_LIFE_PLAYER_REDRAW_H_

#include "life/player/screen.h"

void redraw_screen(life_screen *screen);

#endif  // C_LIFE_PLAYER_REDRAW_H_
