// Long calls into the library: showing how far they have got, and stopping them for a key.

#ifndef C_LIFE_PLAYER_LONG_CALL_H_
#define C_LIFE_PLAYER_LONG_CALL_H_

#include <stdbool.h>

#include "life/player/game.h"

typedef struct {
    life_game *game;
    const char *activity;
    double began;
    double next_shown;
} long_call;

// `activity` is a word or two, such as "saving".
long_call long_call_begin(life_game *game, const char *activity);

// A parlor_progress_fn whose context is a long_call. A key cancels the call, and is left to be taken.
bool long_call_progress(void *context, double done);

// A parlor_progress_fn for work that can wait: it allows one slice of a few milliseconds.
bool long_call_one_slice(void *context, double done);

#endif  // C_LIFE_PLAYER_LONG_CALL_H_
