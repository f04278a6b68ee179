// Pages of text that cover the board: the keys, and what the pattern is.

#ifndef C_LIFE_PLAYER_PAGE_H_
#define C_LIFE_PLAYER_PAGE_H_

#include "life/player/game.h"

// Takes `text`, which is NULL if memory ran out. `mode` is MODE_PAGE or MODE_CENSUS.
void page_show(life_game *game, char *text, game_mode mode);
void page_show_keys(life_game *game);

void page_scroll(life_game *game);
void page_turn(life_game *game);
void page_draw(life_game *game);

#endif  // C_LIFE_PLAYER_PAGE_H_
