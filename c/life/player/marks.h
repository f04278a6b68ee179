// What the editor draws over the cells: the cursor, a stroke, the selection, and the stamp with its path.

#ifndef C_LIFE_PLAYER_MARKS_H_
#define C_LIFE_PLAYER_MARKS_H_

#include "life/player/editor.h"
#include "life/player/mouse.h"

void marks_draw(life_screen *screen, const life_editor *editor, const life_stroke *stroke);

#endif  // C_LIFE_PLAYER_MARKS_H_
