// Saving the present generation under a name that the user has typed.

#ifndef C_LIFE_PLAYER_SAVING_H_
#define C_LIFE_PLAYER_SAVING_H_

#include "life/player/game.h"

// Saves under `name`, or first asks whether to replace the file that has it.
void saving_choose(life_game *game, const char *name);

// Saves under the name last chosen, and says how that went.
void saving_write(life_game *game);

#endif  // C_LIFE_PLAYER_SAVING_H_
