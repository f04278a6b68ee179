// Moving through time: running, stepping, jumping, and starting again.

#ifndef C_LIFE_PLAYER_STEPPING_H_
#define C_LIFE_PLAYER_STEPPING_H_

#include "life/player/game.h"

// Runs the generations of one frame.
void stepping_run_frame(life_game *game);

// These two only count the step, which stepping_run_pending takes.
void stepping_forward(life_game *game);
void stepping_back(life_game *game);
void stepping_run_pending(life_game *game);

// After a leap in time, the pattern may be far from where the camera was left.
void stepping_find_pattern(life_game *game);

// Pauses there. Returns false after a message.
bool stepping_go_to(life_game *game, const char *generation);

void stepping_ask_generation(life_game *game);
void stepping_reset(life_game *game);
void stepping_new_soup(life_game *game);

#endif  // C_LIFE_PLAYER_STEPPING_H_
