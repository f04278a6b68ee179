// The population graph, from the start of the run to the present.

#ifndef C_LIFE_PLAYER_GRAPH_H_
#define C_LIFE_PLAYER_GRAPH_H_

#include "life/player/game.h"

// Also gives a slice of time to computing what a jump passed over.
void graph_draw(life_game *game, screen_box box);

#endif  // C_LIFE_PLAYER_GRAPH_H_
