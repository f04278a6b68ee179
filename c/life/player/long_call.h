// Long calls into the library: showing how far they have got, and stopping them for a key.

#ifndef C_LIFE_PLAYER_WORK_H_
#define C_LIFE_PLAYER_WORK_H_

#include <stdbool.h>

#include "life/player/game.h"

typedef struct {
    life_game *game;
    const char *activity;
    double began;
    double next_shown;
} life_work;

// `activity` is a word or two, such as "saving".
life_work work_begin(life_game *game, const char *activity);

// A parlor_progress_fn whose context is a life_work. A key cancels the call, and is left to be taken.
bool work_go_on(void *context, double done);

// A parlor_progress_fn for work that can wait: it allows one slice of a few milliseconds.
bool work_one_slice(void *context, double done);

#endif  // C_LIFE_PLAYER_WORK_H_
