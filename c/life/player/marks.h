// What the editor draws over the cells: the cursor, a stroke, the stamp and the selection.

#ifndef C_LIFE_PLAYER_MARKS_H_
#define C_LIFE_PLAYER_MARKS_H_

#include "life/player/game.h"

void marks_draw(life_game *game);

#endif  // C_LIFE_PLAYER_MARKS_H_
