// Saving the present generation, or a picture of it, under a name that the user types.

#ifndef C_LIFE_PLAYER_SAVING_H_
#define C_LIFE_PLAYER_SAVING_H_

#include "life/player/game.h"

// Asks for the name and, if a file has it, whether to replace that. Then saves, and says how that went.
void saving_ask(life_game *game);

#endif  // C_LIFE_PLAYER_SAVING_H_
