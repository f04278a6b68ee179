#include "life/player/game.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/progress.h"
#include "common/report.h"
#include "common/signals.h"
#include "life/player/editor.h"
#include "life/player/identity.h"
#include "life/player/layout.h"
#include "life/player/stamp.h"

static void add_to_message(life_game *game, const char *text) {
    const size_t length = strlen(game->message);
    snprintf(game->message + length, sizeof game->message - length, "%s", text);
}

void game_add_notes(life_game *game, const parlor_universe *pattern) {
    for (size_t i = 0; parlor_universe_note(pattern, i) != NULL; i++) {
        add_to_message(game, game->message[0] != '\0' ? "\n" : "");
        game_add_error(game, parlor_universe_note(pattern, i));
    }
}

bool game_find_rules_beside(life_game *game, const char *path) {
    files_rules *search = rules_beside(game->rule_folders, path);
    const bool is_set = search != NULL && parlor_options_set_rule_finder(game->settings, files_rules_find,
                                                                         search, NULL) == PARLOR_OK;
    files_rules_free(is_set ? game->rules : search);
    game->rules = is_set ? search : game->rules;
    return is_set;
}

static bool make_settings(life_game *game, const life_options *options, parlor_error **error) {
    return parlor_options_new(&game->settings, error) == PARLOR_OK &&
           game_find_rules_beside(game, options->file) &&
           (options->memory == 0 ||
            parlor_options_set_memory(game->settings, options->memory, error) == PARLOR_OK) &&
           (options->b0 == NULL || parlor_options_set_b0(game->settings, options->b0, error) == PARLOR_OK);
}

static bool open_run(life_game *game, life_start *start, const life_options *options) {
    parlor_error *error = NULL;
    bool is_open = make_settings(game, options, &error) &&
                   parlor_history_new(start->universe, &game->history, &error) == PARLOR_OK;
    if (is_open) {
        // These went to standard error too, but the game is about to cover that.
        game_say(game, "%s", start->remark);
        game_add_notes(game, start->universe);
    }
    parlor_universe_free(start->universe);
    start->universe = NULL;
    game->universe = parlor_history_present(game->history);
    is_open = is_open && camera_open(&game->camera, game->universe, options->unicode, &error) == PARLOR_OK;
    report_error(PROGRAM, NULL, error);
    return is_open;
}

bool game_open(life_game *game, life_start *start, const life_options *options) {
    *game = (life_game){.rule_folders = &options->rule_folders,
                        .editor.state = 1,
                        .keys = {.terminal = &game->terminal, .wakeup = -1},
                        .screen = {.terminal = &game->terminal},
                        .speed.generations_a_second = (double)options->speed,
                        .next_seed = options->seed + options->random,
                        .density = options->density};
    snprintf(game->input, sizeof game->input, "%s", options->file != NULL ? options->file : "-");
    if (options->unicode) {
        screen_allow_unicode(&game->screen);
    }
    bool is_open = terminal_open(&game->terminal) && screen_resize(&game->screen) &&
                   (game->keys.wakeup = signals_open_wakeup()) >= 0;
    if (!is_open) {
        report_argument(PROGRAM, "the terminal cannot be used:", strerror(errno),
                        "for plain frames, pipe the output to cat");
    }
    is_open = is_open && open_run(game, start, options);
    if (is_open) {
        signals_catch(SIGNALS_STOP | SIGNALS_TERMINAL);
        terminal_take(&game->terminal);
        game->key_time = game->message_time = seconds_now();
        game_set_running(game, !options->paused);
    }
    if (is_open && options->blank) {
        camera_set_room(&game->camera, layout_of(game).board);
        editor_enter(game);
    }
    return is_open;
}

void game_close(life_game *game) {
    terminal_close(&game->terminal);
    signals_close_wakeup(game->keys.wakeup);
    paste_free(&game->keys.paste);
    screen_close(&game->screen);
    stamp_free(&game->stamp);
    identity_free(&game->identity);
    camera_close(&game->camera);
    parlor_history_free(game->history);
    parlor_options_free(game->settings);
    files_rules_free(game->rules);
    free(game->page);
}

void game_handle_signals(life_game *game) {
    if (game->keys.wants_suspend) {
        game->keys.wants_suspend = false;
        terminal_give_back(&game->terminal);
        signals_ask_job_to_suspend();
    }
    if (signals_want_suspend()) {
        terminal_give_back(&game->terminal);
        signals_suspend();
    }
    if (signals_take_redraw() && !signals_ending()) {
        terminal_take(&game->terminal);
        screen_resize(&game->screen);
        game->key_time = seconds_now();
    }
    game->is_over = game->is_over || signals_ending() || game->keys.has_hung_up;
}

game_mode game_mode_of(const life_game *game) {
    const game_mode board = !game->editor.is_on         ? MODE_WATCH
                            : game->editor.is_selecting ? MODE_SELECT
                            : game->stamp.is_held       ? MODE_STAMP
                                                        : MODE_EDIT;
    return game->overlay != MODE_NONE ? game->overlay : board;
}

bool game_has_unsaved_edits(const life_game *game) {
    const uint64_t revision = parlor_history_revision(game->history);
    return revision != 0 && revision != game->saved_revision;
}

void game_return_to_board(life_game *game) { game->overlay = MODE_NONE; }

bool game_is_moving(const life_game *game) {
    return game->is_running && game->overlay == MODE_NONE && !game->is_over;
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

static void add_rule_folders(life_game *game, const parlor_error *error) {
    const char *explanation = rules_explanation(game->rules, error);
    add_to_message(game, explanation[0] != '\0' ? "\n" : "");
    add_to_message(game, explanation);
}

void game_add_error(life_game *game, const parlor_error *error) {
    char text[LONGEST_MESSAGE] = "";
    FILE *stream = fmemopen(text, sizeof text - 1, "w");
    if (stream != NULL) {
        if (parlor_error_line(error) != 0) {
            fprintf(stream, "line %" PRIu64 ": ", parlor_error_line(error));
        }
        print_message(stream, error);
        fclose(stream);
    }
    add_to_message(game, stream != NULL ? text : parlor_error_message(error));
    add_rule_folders(game, error);
}

bool game_check(life_game *game, parlor_status status, parlor_error **error) {
    if (status != PARLOR_OK) {
        game_say(game, "%s", status == PARLOR_ERROR_CANCELLED ? "stopped" : "");
        game_add_error(game, status == PARLOR_ERROR_CANCELLED ? NULL : *error);
    }
    game->was_stopped = status == PARLOR_ERROR_CANCELLED;
    parlor_error_free(*error);
    *error = NULL;
    return status == PARLOR_OK;
}
