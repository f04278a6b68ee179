// The table of keys: when each works, what it does, and its line of help.

#ifndef C_LIFE_PLAYER_BINDINGS_H_
#define C_LIFE_PLAYER_BINDINGS_H_

#include <stddef.h>

#include "life/player/game.h"

enum { MOST_CODES = 10 };

// How a burst of one key is treated.
typedef enum {
    BURST_EACH,
    BURST_LAST,   // It can be slow, and only the last would be seen.
    BURST_ADDED,  // Its steps are added up, and run as one.
} burst_rule;

typedef struct {
    int modes;              // The game_modes in which it works. None for a heading of the help.
    int codes[MOST_CODES];  // Letters are in lower case. With none, it takes any key that no other does.
    void (*act)(life_game *game);
    const char *label;  // The keys as the help names them, or NULL to leave it out.
    const char *help;
    const char *hint;  // A key and a word, for the rows that a board leaves spare; or NULL.
    burst_rule burst;
} key_binding;

// The table's rows in the help's order; NULL past the last.
const key_binding *bindings_at(size_t index);

// NULL if the key means nothing in that mode.
const key_binding *bindings_find(game_mode mode, int code);

#endif  // C_LIFE_PLAYER_BINDINGS_H_
