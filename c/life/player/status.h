// The status line: generation, population, speed, what the run has come to, and the main keys.

#ifndef C_LIFE_PLAYER_STATUS_H_
#define C_LIFE_PLAYER_STATUS_H_

#include "life/player/game.h"

// A narrow screen gives it two rows.
int status_rows(const life_screen *screen);

// Also gives the search for a cycle a slice of time.
void status_draw(life_game *game);

// Only does that, for a frame with no status line.
void status_watch_for_cycle(life_game *game);

#endif  // C_LIFE_PLAYER_STATUS_H_
