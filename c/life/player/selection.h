// The keys for the selection, which is the rectangle between the cursor and where it was.

#ifndef C_LIFE_PLAYER_SELECTION_H_
#define C_LIFE_PLAYER_SELECTION_H_

#include "life/player/editor.h"

// The editor must be on.
void selection_set(life_editor *editor, parlor_area area);

// A copy of the board with only the selected cells, which the caller frees. NULL after a message.
parlor_universe *selection_extract(life_editor *editor);

void selection_begin(life_editor *editor);
void selection_all(life_editor *editor);

// These three leave the cells at the cursor, as a stamp.
void selection_copy(life_editor *editor);
void selection_cut(life_editor *editor);
void selection_lift(life_editor *editor);

void selection_clear(life_editor *editor);
void selection_fill(life_editor *editor);

#endif  // C_LIFE_PLAYER_SELECTION_H_
