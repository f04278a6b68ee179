// The page that says what a pattern is, with its census, and going to one of its objects.

#ifndef C_LIFE_PLAYER_IDENTITY_H_
#define C_LIFE_PLAYER_IDENTITY_H_

#include <stddef.h>

#include "life/player/editor.h"

typedef struct {
    life_editor *editor;
    parlor_report *report;
    char heading[LONGEST_MESSAGE];  // The rule and the board.
    size_t chosen;                  // A line of the census, from the rarest,
    size_t instance;                // and one of its objects.
} life_identity;

// Runs a copy of the present, or of the selection alone on the plane, until it is clear what it does, and
// shows that with its census.
void identity_show(life_identity *identity);

void identity_close(life_identity *identity);

#endif  // C_LIFE_PLAYER_IDENTITY_H_
