// The table of keys: when each works, which part of the game it goes to, and its line of help.

#ifndef C_LIFE_PLAYER_BINDINGS_H_
#define C_LIFE_PLAYER_BINDINGS_H_

#include <stdbool.h>
#include <stddef.h>

#include "life/player/description.h"
#include "life/player/framing.h"
#include "life/player/graph.h"
#include "life/player/identity.h"
#include "life/player/mouse.h"
#include "life/player/opening.h"
#include "life/player/preview.h"
#include "life/player/saving.h"

enum { MOST_CODES = 10 };

// Beside the editor's modes: while a page or a question is open.
enum { MODE_COVERED = 2 * MODE_SELECT };

// How a burst of one key is treated.
typedef enum {
    BURST_EACH,
    BURST_LAST,   // It can be slow, and only the last would be seen.
    BURST_ADDED,  // Its steps are added up, and run as one.
} burst_rule;

// One of these is set, and it gets that part alone.
typedef struct {
    void (*console)(life_console *);
    void (*run)(life_run *);
    void (*framing)(life_framing *);
    void (*graph)(life_graph *);
    void (*editor)(life_editor *);
    void (*mouse)(life_mouse *);
    void (*preview)(life_preview *);
    void (*opening)(life_opening *);
    void (*saving)(life_saving *);
    void (*identity)(life_identity *);
    void (*description)(life_description *);
} key_action;

typedef struct {
    int modes;              // In which it works. None for a heading of the help.
    int codes[MOST_CODES];  // Letters are in lower case.
    const char *label;      // The keys as the help names them, or NULL to leave it out.
    const char *help;
    key_action act;
    const char *hint;  // A key and a word, for the rows that a board leaves spare; or NULL.
    burst_rule burst;
    bool ends_editing;
} key_binding;

// The table's rows in the help's order; NULL past the last.
const key_binding *bindings_at(size_t index);

// NULL if the key means nothing in that mode.
const key_binding *bindings_find(int mode, int code);

#endif  // C_LIFE_PLAYER_BINDINGS_H_
