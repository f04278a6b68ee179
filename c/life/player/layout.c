#include "life/player/layout.h"

#include "life/player/status.h"

enum { MOST_GRAPH_ROWS = 12, FEWEST_GRAPH_ROWS = 3, KEY_ROWS = 2, BORDER_ROWS = 2 };

static int asked_graph_rows(int rows) {
    const int third = rows / 3 < 2 ? 2 : rows / 3;
    return third >= rows ? 0 : third < MOST_GRAPH_ROWS ? third : MOST_GRAPH_ROWS;
}

// The rows that a board leaves, out of `rows`, when it has to be packed two cells to a character.
static int spare_rows(const life_game *game, parlor_area board, int rows) {
    const life_camera *camera = &game->camera;
    const bool is_zoomed_in =
        game->editor.is_on || (camera->is_placed_by_hand && camera->level <= CELL_LEVEL);
    const bool is_packed =
        board.width <= game->screen.columns && board.height > game->screen.rows && !is_zoomed_in;
    const int64_t spare = rows - (board.height + 1) / 2 - BORDER_ROWS;
    return is_packed && spare >= KEY_ROWS ? (int)spare : 0;
}

life_layout layout_of(const life_game *game) {
    const life_screen *screen = &game->screen;
    const graph_choice choice = game->graph.choice;
    const int rows = screen->rows - status_rows(screen);
    parlor_area board = {0};
    parlor_universe_board(game->universe, &board, NULL);
    const int spare = spare_rows(game, board, rows);
    const bool has_room_for_both = spare >= KEY_ROWS + FEWEST_GRAPH_ROWS;
    int graph = choice == GRAPH_SHOWN ? asked_graph_rows(rows) : 0;
    if (has_room_for_both && choice != GRAPH_HIDDEN) {
        graph = spare - KEY_ROWS < MOST_GRAPH_ROWS ? spare - KEY_ROWS : MOST_GRAPH_ROWS;
    }
    const int keys = spare - graph >= KEY_ROWS ? KEY_ROWS : 0;
    const bool is_over = graph == 0 && !game->editor.is_on && board.width <= screen->columns &&
                         board.height > rows && board.height <= screen->rows;
    const life_layout layout = {
        .board = {0, 0, screen->columns, is_over ? screen->rows : rows - graph - keys},
        .graph = {0, rows - graph - keys, screen->columns, graph},
        .keys = {0, rows - keys, screen->columns, keys},
        .status = {0, rows, screen->columns, screen->rows - rows},
        .is_status_over_board = is_over,
    };
    return layout;
}
