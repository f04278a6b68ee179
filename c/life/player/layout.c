#include "life/player/layout.h"

enum { MOST_GRAPH_ROWS = 12, FEWEST_GRAPH_ROWS = 3, KEY_ROWS = 2, BORDER_ROWS = 2 };

// A narrower screen gives the status line two rows.
enum { NARROWEST_LINE = 60 };

static int asked_graph_rows(int rows) {
    const int third = rows / 3 < 2 ? 2 : rows / 3;
    return third >= rows ? 0 : third < MOST_GRAPH_ROWS ? third : MOST_GRAPH_ROWS;
}

// The rows that a board leaves, out of `rows`, when it has to be packed two cells to a character.
static int spare_rows(const life_screen *screen, parlor_area board, int rows) {
    const bool is_packed = board.width <= screen->columns && board.height > screen->rows;
    const int64_t spare = rows - (board.height + 1) / 2 - BORDER_ROWS;
    return is_packed && spare >= KEY_ROWS ? (int)spare : 0;
}

life_layout layout_of(const life_screen *screen, const life_camera *camera, graph_choice choice,
                      bool is_editing) {
    const bool is_zoomed_in = is_editing || (camera->is_placed_by_hand && camera->level <= CELL_LEVEL);
    const int rows = screen->rows - (screen->columns < NARROWEST_LINE ? 2 : 1);
    parlor_area board = {0};
    parlor_universe_board(camera->universe, &board, NULL);
    const int spare = is_zoomed_in ? 0 : spare_rows(screen, board, rows);
    const bool has_room_for_both = spare >= KEY_ROWS + FEWEST_GRAPH_ROWS;
    int graph = choice == GRAPH_SHOWN ? asked_graph_rows(rows) : 0;
    if (has_room_for_both && choice != GRAPH_HIDDEN) {
        graph = spare - KEY_ROWS < MOST_GRAPH_ROWS ? spare - KEY_ROWS : MOST_GRAPH_ROWS;
    }
    const int keys = spare - graph >= KEY_ROWS ? KEY_ROWS : 0;
    const bool is_over = graph == 0 && !is_editing && board.width <= screen->columns && board.height > rows &&
                         board.height <= screen->rows;
    const life_layout layout = {
        .board = {0, 0, screen->columns, is_over ? screen->rows : rows - graph - keys},
        .graph = {0, rows - graph - keys, screen->columns, graph},
        .keys = {0, rows - keys, screen->columns, keys},
        .status = {0, rows, screen->columns, screen->rows - rows},
        .is_status_over_board = is_over,
    };
    return layout;
}
