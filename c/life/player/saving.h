// Saving the present, the selection or a picture under a name that the user types; and quitting.

#ifndef C_LIFE_PLAYER_SAVING_H_
#define C_LIFE_PLAYER_SAVING_H_

#include <limits.h>
#include <stdbool.h>

#include "life/player/editor.h"
#include "life/player/recovery.h"

typedef struct {
    life_editor *editor;
    life_recovery *recovery;
    const char *input;  // The board's file, which no picture may replace.
    char path[PATH_MAX];
    bool is_of_selection;
    bool gives_up_edits;  // The user has chosen to quit without them.
} life_saving;

// Asks for the name and, if a file has it, whether to replace that. Then saves, and says how that went.
void saving_ask(life_saving *saving);

// Ends the game, unless there are unsaved edits to ask about.
void saving_quit(life_saving *saving);

// The same for Ctrl-C, which ends it as a signal does. Pressed again, it does not wait for the answer.
void saving_interrupt(life_saving *saving);

#endif  // C_LIFE_PLAYER_SAVING_H_
