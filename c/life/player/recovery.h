// Recovery files: the unsaved edits of a game that had to end, which the next one offers to open.
//
// Each is a line with its version, a line with the path of the pattern that was being edited, and then a
// pattern.

#ifndef C_LIFE_PLAYER_RECOVERY_H_
#define C_LIFE_PLAYER_RECOVERY_H_

#include <limits.h>

#include "life/player/opening.h"

typedef struct {
    life_opening *opening;
    char offered[PATH_MAX];
    char opened[PATH_MAX];  // It stays on disk until its edits are safe elsewhere, or given up; or "".
} life_recovery;

// Offers the latest, if there is any.
void recovery_offer(life_recovery *recovery);

// Deletes the one that was opened.
void recovery_forget(life_recovery *recovery);

// Writes one for each run that has unsaved edits, and names it on standard error. It moves the present about.
void recovery_keep(life_recovery *recovery, parlor_history *history);

#endif  // C_LIFE_PLAYER_RECOVERY_H_
