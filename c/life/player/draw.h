// One frame: the board, the graph, any message and the status line, or else a page of text.

#ifndef C_LIFE_PLAYER_DRAW_H_
#define C_LIFE_PLAYER_DRAW_H_

#include "life/player/game.h"

// Returns the seconds after which another is wanted, though no key comes and no generation passes; or
// INFINITY.
double draw_frame(life_game *game);

#endif  // C_LIFE_PLAYER_DRAW_H_
