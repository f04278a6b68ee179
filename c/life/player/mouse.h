// The mouse: a click toggles, dragging draws or selects, and the wheel zooms at the pointer.

#ifndef C_LIFE_PLAYER_MOUSE_H_
#define C_LIFE_PLAYER_MOUSE_H_

#include "life/player/game.h"

void mouse_press(life_game *game);
void mouse_drag(life_game *game);

// Makes the cells that were dragged over one edit with the click that began them. Does nothing without any.
void mouse_finish_stroke(life_game *game);

void mouse_zoom(life_game *game);

#endif  // C_LIFE_PLAYER_MOUSE_H_
