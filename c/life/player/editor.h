// Editing: a cursor that toggles cells and puts down stamps.

#ifndef C_LIFE_PLAYER_EDITOR_H_
#define C_LIFE_PLAYER_EDITOR_H_

#include <stdbool.h>

#include "life/player/game.h"

// Pauses, and zooms in until each cell has a character of its own.
void editor_enter(life_game *game);
void editor_leave(life_game *game);

// Returns false for a key that means the same as it does outside the editor.
bool editor_key(life_game *game, life_key key);

// Pans so that the cursor is in view. Call it before the cells are drawn, and editor_draw after.
void editor_reveal(life_game *game);
void editor_draw(life_game *game);

#endif  // C_LIFE_PLAYER_EDITOR_H_
