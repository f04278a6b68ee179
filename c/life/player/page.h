// Pages of text that cover the board: the keys, and what the pattern is.

#ifndef C_LIFE_PLAYER_PAGE_H_
#define C_LIFE_PLAYER_PAGE_H_

#include "life/player/game.h"

void page_show_keys(life_game *game);

// Runs a copy of the present until it is clear what it does, and shows that with its census.
void page_show_identity(life_game *game);

void page_scroll(life_game *game);
void page_turn(life_game *game);
void page_draw(life_game *game);

#endif  // C_LIFE_PLAYER_PAGE_H_
