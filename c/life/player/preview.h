// What the board would become, some generations on, if the stamp were put down where it is.

#ifndef C_LIFE_PLAYER_PREVIEW_H_
#define C_LIFE_PLAYER_PREVIEW_H_

#include <stddef.h>
#include <stdint.h>

#include "life/player/editor.h"

typedef struct {
    life_editor *editor;
    uint64_t generations;       // 0 while it is off.
    parlor_universe *universe;  // NULL while there is nothing to show.
    parlor_report *report;      // What that goes on to do, if it is soon clear.
} life_preview;

void preview_ask(life_preview *preview);

// Further for ">", and nearer for "<".
void preview_adjust(life_preview *preview);

// Works it out again. Any key stops that, so that the stamp never has to wait.
void preview_update(life_preview *preview);

// "" while there is nothing to show.
void preview_describe(const life_preview *preview, char *text, size_t capacity);

void preview_close(life_preview *preview);

#endif  // C_LIFE_PLAYER_PREVIEW_H_
