// Editing: a cursor that toggles cells, in a chosen state.

#ifndef C_LIFE_PLAYER_EDITOR_H_
#define C_LIFE_PLAYER_EDITOR_H_

#include <stdint.h>

#include "life/player/game.h"

// Pauses, and zooms in until each cell has a character of its own.
void editor_enter(life_game *game);
void editor_leave(life_game *game);

// The cells that the cursor can go to.
parlor_area editor_reach(const life_game *game);
int64_t editor_clamp(int64_t value, int64_t low, int64_t high);

void editor_move_to(life_game *game, int64_t x, int64_t y);
void editor_move(life_game *game);
uint8_t editor_state_at_cursor(const life_game *game);

// What toggling the cell at the cursor makes it: the chosen state, or dead if it has that.
uint8_t editor_toggled_state(const life_game *game);
void editor_toggle(life_game *game);

// By a digit; 0 asks for a number.
void editor_choose_state(life_game *game);

void editor_clear(life_game *game);
void editor_zoom(life_game *game);

// Pans so that the cursor is in view, with all of its stamp if that fits. Call it before the cells are drawn.
void editor_reveal(life_game *game);

#endif  // C_LIFE_PLAYER_EDITOR_H_
