// The population graph, from the start of the run to the present.

#ifndef C_LIFE_PLAYER_GRAPH_H_
#define C_LIFE_PLAYER_GRAPH_H_

#include <stdbool.h>

#include "life/player/run.h"
#include "life/player/screen.h"

typedef enum { GRAPH_IN_SPARE_ROWS, GRAPH_SHOWN, GRAPH_HIDDEN } graph_choice;

typedef struct {
    graph_choice choice;
    bool has_rows;                     // In the last frame.
    double populations[LONGEST_SIDE];  // One for each of `columns`.
    int columns;
    double time;  // When they were worked out.
} life_graph;

void graph_toggle(life_graph *graph);

// Also gives a slice of time to computing what a jump passed over. Returns whether there is more of that to
// do.
bool graph_draw(life_graph *graph, life_run *run, screen_box box, bool unicode);

#endif  // C_LIFE_PLAYER_GRAPH_H_
