// Drawing the board: a glyph and a colour for each tile of pixels, and a border where there is room.

#ifndef C_LIFE_PLAYER_CELLS_H_
#define C_LIFE_PLAYER_CELLS_H_

#include "life/player/camera.h"
#include "life/player/screen.h"
#include "parlor.h"

// With `shows_dead`, dead cells are dots, to aim by. Returns false if memory ran out.
bool cells_draw(life_screen *screen, const life_camera *camera, const parlor_universe *universe,
                bool shows_dead);

#endif  // C_LIFE_PLAYER_CELLS_H_
