// How the screen's rows are shared among the board, the graph, the keys and the status line.

#ifndef C_LIFE_PLAYER_LAYOUT_H_
#define C_LIFE_PLAYER_LAYOUT_H_

#include <stdbool.h>

#include "life/player/camera.h"
#include "life/player/graph.h"
#include "life/player/screen.h"

// From the top down. A part that is not shown has no rows.
typedef struct {
    screen_box board, graph, keys;
    screen_box status;  // It lies over the board, if that needs its rows to show one cell to a character.
    bool is_status_over_board;
} life_layout;

life_layout layout_of(const life_screen *screen, const life_camera *camera, graph_choice choice,
                      bool is_editing);

#endif  // C_LIFE_PLAYER_LAYOUT_H_
