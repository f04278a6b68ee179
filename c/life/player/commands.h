// What each key does.

#ifndef C_LIFE_PLAYER_COMMANDS_H_
#define C_LIFE_PLAYER_COMMANDS_H_

#include "life/player/game.h"

// Acts on all the keys that have been read, so that a burst of them costs one frame.
void commands_obey(life_game *game);

#endif  // C_LIFE_PLAYER_COMMANDS_H_
