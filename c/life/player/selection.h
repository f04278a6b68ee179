// The selection: the rectangle between the cursor and where it was, and what can be done to it.

#ifndef C_LIFE_PLAYER_SELECTION_H_
#define C_LIFE_PLAYER_SELECTION_H_

#include "life/player/game.h"

parlor_area selection_area(const life_editor *editor);

// The editor must be on.
void selection_set(life_game *game, parlor_area area);

void selection_begin(life_game *game);
void selection_all(life_game *game);
void selection_end(life_game *game);

// These three leave the cells at the cursor, as a stamp. Lifted ones leave their place when they are put
// down.
void selection_copy(life_game *game);
void selection_cut(life_game *game);
void selection_lift(life_game *game);

void selection_turn(life_game *game);
void selection_flip(life_game *game);
void selection_clear(life_game *game);
void selection_fill(life_game *game);
void selection_identify(life_game *game);

#endif  // C_LIFE_PLAYER_SELECTION_H_
