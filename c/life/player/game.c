#include "life/player/game.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/report.h"
#include "life/facts.h"
#include "life/player/signals.h"
#include "life/progress.h"

// These went to standard error too, but the game is about to cover that.
static void say_notes(life_game *game, const char *remark) {
    char *notes = fact_text(game->universe, PARLOR_FACT_NOTES);
    game_say(game, "%s%s%s", remark, remark[0] != '\0' ? "\n" : "", notes != NULL ? notes : "");
    free(notes);
}

static bool open_run(life_game *game, life_start *start, bool unicode) {
    parlor_error *error = NULL;
    bool is_open = parlor_history_new(start->universe, &game->history, &error) == PARLOR_OK;
    parlor_universe_free(start->universe);
    start->universe = NULL;
    game->universe = parlor_history_present(game->history);
    is_open = is_open && camera_open(&game->camera, game->universe, unicode, &error) == PARLOR_OK;
    report_error(PROGRAM, NULL, error);
    return is_open;
}

bool game_open(life_game *game, life_start *start, const life_options *options) {
    *game = (life_game){.screen.terminal = &game->terminal,
                        .speed.generations_a_second = (double)options->speed,
                        .next_seed = options->seed + options->random,
                        .density = options->density};
    bool is_open = terminal_open(&game->terminal) && screen_resize(&game->screen);
    if (!is_open) {
        report_argument(PROGRAM, "the terminal cannot be used:", strerror(errno),
                        "for plain frames, pipe the output to cat");
    }
    is_open = is_open && open_run(game, start, options->unicode);
    if (is_open) {
        game->keys.keyboard = game->terminal.keyboard;
        signals_catch();
        terminal_take(&game->terminal);
        say_notes(game, start->remark);
        game_set_running(game, !options->paused);
    }
    return is_open;
}

void game_close(life_game *game) {
    terminal_close(&game->terminal);
    screen_free(&game->screen);
    camera_close(&game->camera);
    parlor_history_free(game->history);
    free(game->page);
}

void game_heed_signals(life_game *game) {
    if (signals_take_suspend()) {
        terminal_give_back(&game->terminal);
        signals_suspend();
    }
    if (signals_take_redraw() && !signals_ending()) {
        terminal_take(&game->terminal);
        screen_resize(&game->screen);
    }
    game->is_over = game->is_over || signals_ending() || game->keys.has_hung_up;
}

bool game_is_moving(const life_game *game) {
    return game->is_running && game->focus == FOCUS_BOARD && !game->is_over;
}

void game_set_running(life_game *game, bool is_running) {
    game->is_running = is_running;
    speed_restart(&game->speed);
}

void game_say(life_game *game, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(game->message, sizeof game->message, format, arguments);
    va_end(arguments);
    game->message_time = seconds_now();
}

bool game_check(life_game *game, parlor_status status, parlor_error **error) {
    if (status != PARLOR_OK) {
        game_say(game, "%s", status == PARLOR_ERROR_CANCELLED ? "stopped" : parlor_error_message(*error));
    }
    game->was_stopped = status == PARLOR_ERROR_CANCELLED;
    parlor_error_free(*error);
    *error = NULL;
    return status == PARLOR_OK;
}
