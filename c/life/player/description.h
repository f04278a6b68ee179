// The page that shows and edits the pattern's name, author and comments.

#ifndef C_LIFE_PLAYER_DESCRIPTION_H_
#define C_LIFE_PLAYER_DESCRIPTION_H_

#include <stddef.h>

#include "life/player/run.h"

typedef struct {
    life_run *run;
    size_t chosen;  // A line: the name, the author, each comment, and then one for a new comment.
} life_description;

void description_show(life_description *description);

#endif  // C_LIFE_PLAYER_DESCRIPTION_H_
