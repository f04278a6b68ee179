#include "life/player/draw.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "common/progress.h"
#include "life/player/cells.h"
#include "life/player/layout.h"
#include "life/player/marks.h"
#include "life/player/redraw.h"
#include "life/player/stamp.h"

// While the game moves, a message stays for as long as it takes to read.
static const double SECONDS_TO_NOTICE = 3;
static const double LETTERS_A_SECOND = 15;
// A status line that covers part of the board stays this long after a key.
static const double STATUS_SECONDS = 2;

static void draw_board(life_game *game, screen_box room) {
    life_camera *camera = &game->camera;
    const life_editor *editor = &game->editor;
    const int level = camera->level;
    camera_set_room(camera, room);
    if (editor->is_on) {
        // A new room may have been fitted, but the cursor needs its cells apart.
        camera_set_level(camera, level);
        editor_reveal(editor);
    } else {
        framing_track(&game->framing);
    }
    const bool has_preview = game->preview.universe != NULL && editor_mode_of(editor) == MODE_STAMP;
    if (!cells_draw(&game->console.screen, camera, has_preview ? game->preview.universe : game->run.universe,
                    editor->is_on && camera->level <= CELL_LEVEL)) {
        console_say(&game->console, "there is too little memory to draw the board");
        run_set_running(&game->run, false);
    }
    if (editor->is_on) {
        marks_draw(&game->console.screen, editor, &game->mouse.stroke, has_preview);
    }
}

// Whether the cursor is in the lowest quarter of the view.
static bool is_cursor_low(const life_editor *editor) {
    const parlor_area cursor = editor_area(editor, PARLOR_EDITOR_CURSOR);
    int64_t across = 0;
    int64_t down = 0;
    return editor->is_on && camera_pixel_of(editor->camera, cursor.x, cursor.y, &across, &down) &&
           down > (int64_t)editor->camera->height * 3 / 4;
}

// The message, and then a line about the stamp.
static void describe_notice(const life_console *console, const life_preview *preview, char *text,
                            size_t capacity) {
    char stamp[LONGEST_PART];
    char outcome[LONGEST_PART];
    const char *message = console->message.text;
    stamp_describe(preview->editor, stamp, sizeof stamp);
    preview_describe(preview, outcome, sizeof outcome);
    snprintf(text, capacity, "%s%s%s%s%s", message, message[0] != '\0' ? "\n" : "", stamp,
             stamp[0] != '\0' && outcome[0] != '\0' ? "; " : "", outcome);
}

// Covers the foot of the first `rows`, or their head if the cursor is near the foot. Of a text that is too
// long, a question shows its end.
static void draw_notice(life_console *console, const life_preview *preview, int rows) {
    char text[sizeof(life_question)];
    const bool is_question = console->question.kind != QUESTION_NONE;
    if (is_question) {
        question_text(&console->question, text, sizeof text);
    } else {
        describe_notice(console, preview, text, sizeof text);
    }
    screen_box box = {.columns = console->screen.columns};
    const int lines = screen_print_wrapped(&console->screen, box, text, 0, COLOUR_NOTICE);
    box.rows = lines < rows ? lines : rows;
    box.row = !is_question && is_cursor_low(preview->editor) ? 0 : rows - box.rows;
    screen_wipe(&console->screen, box);
    screen_print_wrapped(&console->screen, box, text, is_question ? lines - box.rows : 0, COLOUR_NOTICE);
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

static double draw_game(life_game *game) {
    life_console *console = &game->console;
    life_message *message = &console->message;
    const life_layout layout =
        layout_of(&console->screen, &game->camera, game->graph.choice, game->editor.is_on);
    const bool is_moving = run_is_moving(&game->run);
    const double now = seconds_now();
    if (is_moving &&
        now - message->time > SECONDS_TO_NOTICE + (double)strlen(message->text) / LETTERS_A_SECOND) {
        message->text[0] = '\0';
    }
    if (layout.board.rows > 0) {
        draw_board(game, layout.board);
    }
    const bool graph_has_more = graph_draw(&game->graph, &game->run, layout.graph, game->camera.unicode);
    draw_hints(&console->screen, layout.keys);
    const double status_left =
        layout.is_status_over_board ? console->key_time + STATUS_SECONDS - now : INFINITY;
    const bool shows_status = status_left > 0 || console_is_covered(console);
    const bool status_has_more = shows_status
                                     ? status_draw(&game->status, &game->run, &game->editor, layout.status)
                                     : status_watch_for_cycle(&game->status, &game->run);
    draw_notice(console, &game->preview, shows_status ? layout.status.row : console->screen.rows);
    const double rest = !graph_has_more && !status_has_more ? INFINITY
                        : is_moving                         ? 1.0 / FRAMES_A_SECOND
                                                            : 0;
    return fmin(rest, status_left > 0 ? status_left : INFINITY);
}

double draw_frame(life_game *game) {
    life_console *console = &game->console;
    life_screen *screen = &console->screen;
    double seconds = INFINITY;
    screen_wipe(screen, (screen_box){0, 0, screen->columns, screen->rows});
    if (console->page.kind == NULL) {
        seconds = draw_game(game);
    } else {
        page_draw(&console->page, screen);
    }
    if (console->page.kind != NULL &&
        (console->question.kind != QUESTION_NONE || console->message.text[0] != '\0')) {
        draw_notice(console, &game->preview, screen->rows);
    }
    terminal_report_mouse(&console->terminal, game->editor.is_on);
    redraw_screen(screen);
    return seconds;
}
