// Bringing a pattern in: pasted text, a file or a named object, as a stamp or as the board.

#ifndef C_LIFE_PLAYER_OPENING_H_
#define C_LIFE_PLAYER_OPENING_H_

#include "life/player/game.h"

void opening_paste(life_game *game);
void opening_ask_stamp(life_game *game);
void opening_ask_board(life_game *game);

#endif  // C_LIFE_PLAYER_OPENING_H_
