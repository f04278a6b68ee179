// Moving through time: running, stepping, jumping, and starting again.

#ifndef C_LIFE_PLAYER_TRAVEL_H_
#define C_LIFE_PLAYER_TRAVEL_H_

#include "life/player/game.h"

// Runs the generations of one frame.
void travel_frame(life_game *game);

// Takes the steps, forward or back, that keys have asked for.
void travel_owed_steps(life_game *game);

// `generation` is as the user typed it.
void travel_to(life_game *game, const char *generation);

void travel_reset(life_game *game);
void travel_undo(life_game *game);
void travel_to_soup(life_game *game);

#endif  // C_LIFE_PLAYER_TRAVEL_H_
