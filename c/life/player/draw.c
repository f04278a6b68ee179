#include "life/player/draw.h"

#include <string.h>

#include "life/player/cells.h"
#include "life/player/editor.h"
#include "life/player/graph.h"
#include "life/player/page.h"
#include "life/player/question.h"
#include "life/player/status.h"
#include "life/progress.h"

// While the game moves, a message stays for as long as it takes to read.
static const double SECONDS_TO_NOTICE = 3;
static const double LETTERS_A_SECOND = 15;

static void aim_camera(life_game *game, screen_box room) {
    life_camera *camera = &game->camera;
    const int level = camera->level;
    camera_set_room(camera, room);
    if (game->editor.is_on) {
        // A new room may have been fitted, but the cursor needs its cells apart.
        camera_set_level(camera, level);
        editor_reveal(game);
    } else if (!camera_track(camera) && !game->has_said_outgrown && game->message[0] == '\0') {
        game_say(game, "the pattern has outgrown the view; f fits it, and t keeps fitting");
        game->has_said_outgrown = true;
    }
}

static void draw_board(life_game *game, screen_box room) {
    aim_camera(game, room);
    if (!cells_draw(&game->screen, &game->camera, game->editor.is_on)) {
        game_say(game, "there is too little memory to draw the board");
        game_set_running(game, false);
    }
    if (game->editor.is_on) {
        editor_draw(game);
    }
}

// Covers the foot of the first `rows`. Of a text that is too long, a question shows its end.
static void draw_notice(life_screen *screen, int rows, const char *text, bool is_question) {
    screen_box box = {.columns = screen->columns};
    const int lines = screen_print_wrapped(screen, box, text, 0, INK_NOTICE);
    box.rows = lines < rows ? lines : rows;
    box.row = rows - box.rows;
    screen_wipe(screen, box);
    screen_print_wrapped(screen, box, text, is_question ? lines - box.rows : 0, INK_NOTICE);
}

static void draw_game(life_game *game) {
    life_screen *screen = &game->screen;
    const int rows = screen->rows - status_rows(screen);
    const int for_graph = game->shows_graph ? graph_rows(rows) : 0;
    const double lifetime = SECONDS_TO_NOTICE + (double)strlen(game->message) / LETTERS_A_SECOND;
    if (game_is_moving(game) && seconds_now() - game->message_time > lifetime) {
        game->message[0] = '\0';
    }
    if (rows > 0) {
        draw_board(game, (screen_box){0, 0, screen->columns, rows - for_graph});
    }
    if (for_graph > 0) {
        graph_draw(game, (screen_box){0, rows - for_graph, screen->columns, for_graph});
    }
    status_draw(game);
    if (game->focus == FOCUS_BOARD) {
        draw_notice(screen, rows, game->message, false);
    } else {
        char question[PATH_MAX + LONGEST_MESSAGE];
        question_text(game, question, sizeof question);
        draw_notice(screen, rows, question, true);
    }
}

void draw_frame(life_game *game) {
    life_screen *screen = &game->screen;
    screen_wipe(screen, (screen_box){0, 0, screen->columns, screen->rows});
    game->is_studying = false;
    if (game->focus == FOCUS_PAGE) {
        page_draw(game);
    } else {
        draw_game(game);
    }
    terminal_report_clicks(&game->terminal, game->editor.is_on);
    screen_show(screen);
}
