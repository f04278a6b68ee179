// The status line: generation, population, speed, what the run has come to, and the main keys.

#ifndef C_LIFE_PLAYER_STATUS_H_
#define C_LIFE_PLAYER_STATUS_H_

#include <stdbool.h>

#include "life/player/editor.h"
#include "life/player/run.h"

enum { LONGEST_PART = 128 };

typedef struct {
    char verdict[LONGEST_PART];  // As "period 2 since 593", or "".
    double cost;                 // The seconds that the last look for a cycle took,
    double time;                 // and when it was.
} life_status;

// Also gives the search for a cycle a slice of time, and returns whether that has more to do.
bool status_draw(life_status *status, life_run *run, const life_editor *editor, screen_box box);

// Only does that, for a frame with no status line.
bool status_watch_for_cycle(life_status *status, life_run *run);

#endif  // C_LIFE_PLAYER_STATUS_H_
