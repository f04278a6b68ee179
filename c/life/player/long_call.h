// Long calls into the library: showing how far they have got, and stopping them for a key.

#ifndef C_LIFE_PLAYER_LONG_CALL_H_
#define C_LIFE_PLAYER_LONG_CALL_H_

#include <stdbool.h>

#include "life/player/console.h"

// Which keys stop a call, beside Ctrl-C. Whichever does is left to be taken.
typedef enum {
    STOP_BY_ANY_KEY,    // For the frames of a running game, which lose nothing by it.
    STOP_BY_LATER_KEY,  // One pressed after the screen has said so. Those before it were typed ahead.
    STOP_BY_ESCAPE,     // For single steps, whose key may well be held down.
} stop_rule;

typedef struct {
    life_console *console;
    const char *activity;
    stop_rule stop;
    bool is_shown;
    double next_shown;
} long_call;

// `activity` is a word or two, such as "saving".
long_call long_call_begin(life_console *console, const char *activity, stop_rule stop);

// A parlor_progress_fn whose context is a long_call.
bool long_call_progress(void *context, double done);

// A parlor_progress_fn for work that can wait: it allows one slice of a few milliseconds.
bool long_call_one_slice(void *context, double done);

#endif  // C_LIFE_PLAYER_LONG_CALL_H_
