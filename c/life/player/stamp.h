// The stamp: a pattern that the cursor carries, to be turned, run on and put down.

#ifndef C_LIFE_PLAYER_STAMP_H_
#define C_LIFE_PLAYER_STAMP_H_

#include "life/player/game.h"

// Starts editing with `pattern` at the cursor, and takes it even on failure. Returns false after a message.
bool stamp_hold(life_game *game, parlor_universe *pattern, const char *name);
void stamp_free(life_stamp *stamp);

// Names the stamp and its keys.
void stamp_introduce(life_game *game);

void stamp_next(life_game *game);
void stamp_previous(life_game *game);
void stamp_hold_again(life_game *game);
void stamp_turn(life_game *game);
void stamp_flip(life_game *game);
void stamp_advance(life_game *game);
void stamp_put(life_game *game);
void stamp_drop(life_game *game);

#endif  // C_LIFE_PLAYER_STAMP_H_
