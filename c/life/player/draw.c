#include "life/player/draw.h"

#include <string.h>

#include "common/progress.h"
#include "life/player/bindings.h"
#include "life/player/cells.h"
#include "life/player/editor.h"
#include "life/player/graph.h"
#include "life/player/layout.h"
#include "life/player/marks.h"
#include "life/player/page.h"
#include "life/player/question.h"
#include "life/player/status.h"

// While the game moves, a message stays for as long as it takes to read.
static const double SECONDS_TO_NOTICE = 3;
static const double LETTERS_A_SECOND = 15;
// A status line that covers part of the board stays this long after a key.
static const double STATUS_SECONDS = 2;

static void update_camera(life_game *game, screen_box room) {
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
    update_camera(game, room);
    if (!cells_draw(&game->screen, &game->camera, game->editor.is_on && game->camera.level <= CELL_LEVEL)) {
        game_say(game, "there is too little memory to draw the board");
        game_set_running(game, false);
    }
    if (game->editor.is_on) {
        marks_draw(game);
    }
}

// Whether the cursor is in the lowest quarter of the view.
static bool is_cursor_low(const life_game *game) {
    int64_t across = 0;
    int64_t down = 0;
    return game->editor.is_on &&
           camera_pixel_of(&game->camera, game->editor.x, game->editor.y, &across, &down) &&
           down > (int64_t)game->camera.height * 3 / 4;
}

// Covers the foot of the first `rows`, or their head if the cursor is near the foot. Of a text that is too
// long, a question shows its end.
static void draw_notice(life_game *game, int rows, const char *text, bool is_question) {
    life_screen *screen = &game->screen;
    screen_box box = {.columns = screen->columns};
    const int lines = screen_print_wrapped(screen, box, text, 0, COLOUR_NOTICE);
    box.rows = lines < rows ? lines : rows;
    box.row = !is_question && is_cursor_low(game) ? 0 : rows - box.rows;
    screen_wipe(screen, box);
    screen_print_wrapped(screen, box, text, is_question ? lines - box.rows : 0, COLOUR_NOTICE);
}

static void draw_hints(life_screen *screen, screen_box box) {
    int column = 0;
    int row = 0;
    for (size_t i = 0; bindings_at(i) != NULL; i++) {
        const char *hint = bindings_at(i)->hint;
        if (hint != NULL && column + (int)strlen(hint) >= box.columns) {
            column = 0;
            row++;
        }
        if (hint != NULL && row < box.rows) {
            column = screen_print(screen, column, box.row + row, hint, COLOUR_FAINT) + 2;
        }
    }
}

static void draw_game(life_game *game) {
    life_screen *screen = &game->screen;
    const life_layout layout = layout_of(game);
    const double now = seconds_now();
    const double lifetime = SECONDS_TO_NOTICE + (double)strlen(game->message) / LETTERS_A_SECOND;
    const bool is_asking = game->overlay != MODE_NONE;
    if (game_is_moving(game) && now - game->message_time > lifetime) {
        game->message[0] = '\0';
    }
    if (layout.board.rows > 0) {
        draw_board(game, layout.board);
    }
    if (layout.graph.rows > 0) {
        graph_draw(game, layout.graph);
    }
    draw_hints(screen, layout.keys);
    if (layout.is_status_over_board && now < game->key_time + STATUS_SECONDS) {
        game->frame_expiry = game->key_time + STATUS_SECONDS;
    }
    const bool shows_status = !layout.is_status_over_board || game->frame_expiry > 0 || is_asking;
    if (shows_status) {
        screen_wipe(screen, layout.status);
        status_draw(game);
    } else {
        status_watch_for_cycle(game);
    }
    char question[sizeof(life_question)];
    question_text(game, question, sizeof question);
    draw_notice(game, shows_status ? layout.status.row : screen->rows, is_asking ? question : game->message,
                is_asking);
}

void draw_frame(life_game *game) {
    life_screen *screen = &game->screen;
    screen_wipe(screen, (screen_box){0, 0, screen->columns, screen->rows});
    game->has_background_work = false;
    game->frame_expiry = 0;
    if (game->overlay == MODE_PAGE || game->overlay == MODE_CENSUS) {
        page_draw(game);
    } else {
        draw_game(game);
    }
    terminal_report_mouse(&game->terminal, game->editor.is_on);
    screen_show(screen);
}
