// The keys for stamps, which are patterns that the cursor carries.

#ifndef C_LIFE_PLAYER_STAMP_H_
#define C_LIFE_PLAYER_STAMP_H_

#include <stdbool.h>
#include <stddef.h>

#include "life/player/editor.h"

enum { LONGEST_STAMP_NAME = 256 };

// Starts editing with a copy of `pattern` at the cursor. Returns false after a message.
bool stamp_hold(life_editor *editor, const parlor_universe *pattern, const char *name);

// "" if none is held.
void stamp_name(const life_editor *editor, char name[LONGEST_STAMP_NAME]);

// Where it is heading, if it is a spaceship, and how it is pasted, unless that is as usual; or "".
void stamp_describe(const life_editor *editor, char *text, size_t capacity);

// Names the stamp and its keys, if one is held.
void stamp_introduce(life_editor *editor);

// By Tab or Shift-Tab.
void stamp_pick_stock(life_editor *editor);
void stamp_recall(life_editor *editor);
void stamp_change_paste_mode(life_editor *editor);
void stamp_put(life_editor *editor);

// These act on the selection, if there is one instead. The third goes on for ".", and back for ",".
void stamp_turn(life_editor *editor);
void stamp_flip(life_editor *editor);
void stamp_advance(life_editor *editor);
void stamp_drop(life_editor *editor);

#endif  // C_LIFE_PLAYER_STAMP_H_
