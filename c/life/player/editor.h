// Editing: a cursor that toggles cells and puts down stamps.

#ifndef C_LIFE_PLAYER_EDITOR_H_
#define C_LIFE_PLAYER_EDITOR_H_

#include <stdbool.h>

#include "life/player/game.h"

// Pauses, and zooms in until each cell has a character of its own.
void editor_enter(life_game *game);
void editor_leave(life_game *game);

// The cursor keeps to the board.
void editor_move_to(life_game *game, int64_t x, int64_t y);
void editor_move(life_game *game);
bool editor_is_on_live_cell(const life_game *game);

// Puts the stamp down, or else toggles the cell at the cursor.
void editor_put(life_game *game);
void editor_clear(life_game *game);
void editor_zoom(life_game *game);

void editor_next_stamp(life_game *game);
void editor_previous_stamp(life_game *game);
void editor_turn_stamp(life_game *game);
void editor_flip_stamp(life_game *game);
void editor_drop_stamp(life_game *game);

// Pans so that the cursor is in view. Call it before the cells are drawn, and editor_draw after.
void editor_reveal(life_game *game);
void editor_draw(life_game *game);

#endif  // C_LIFE_PLAYER_EDITOR_H_
