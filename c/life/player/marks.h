// What the editor draws over the cells: the cursor, a stroke, the selection, and the stamp with its path.

#ifndef C_LIFE_PLAYER_MARKS_H_
#define C_LIFE_PLAYER_MARKS_H_

#include "life/player/editor.h"
#include "life/player/mouse.h"

// Over a preview, the stamp leaves the live cells to be seen, since they tell whether it lasts.
void marks_draw(life_screen *screen, const life_editor *editor, const life_stroke *stroke, bool is_preview);

#endif  // C_LIFE_PLAYER_MARKS_H_
