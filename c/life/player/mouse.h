// The mouse: a click toggles, dragging draws or selects, and the wheel zooms at the pointer.

#ifndef C_LIFE_PLAYER_MOUSE_H_
#define C_LIFE_PLAYER_MOUSE_H_

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "life/player/editor.h"

enum { MOST_STROKE_NUMBERS = 4096 };

// The cells that it has been dragged over, while its button is down.
typedef struct {
    int64_t cells[MOST_STROKE_NUMBERS];  // x, y, x, y...
    size_t count;
    uint8_t state;
    bool replaces_click;  // Its first cell is the last edit.
} life_stroke;

typedef struct {
    life_editor *editor;
    life_stroke stroke;
} life_mouse;

void mouse_press(life_mouse *mouse);
void mouse_drag(life_mouse *mouse);

// Makes the cells that were dragged over one edit with the click that began them. Does nothing without any.
void mouse_finish_stroke(life_mouse *mouse);

void mouse_zoom(life_mouse *mouse);

#endif  // C_LIFE_PLAYER_MOUSE_H_
