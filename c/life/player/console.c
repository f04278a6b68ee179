#include "life/player/console.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "common/progress.h"
#include "common/report.h"
#include "common/signals.h"
#include "life/flags.h"

bool console_open(life_console *console, bool unicode) {
    *console = (life_console){.keys = {.terminal = &console->terminal, .wakeup = -1},
                              .screen = {.terminal = &console->terminal}};
    if (unicode) {
        screen_allow_unicode(&console->screen);
    }
    const bool is_open = terminal_open(&console->terminal) && screen_resize(&console->screen) &&
                         (console->keys.wakeup = signals_open_wakeup()) >= 0;
    if (!is_open) {
        report_argument(PROGRAM, "the terminal cannot be used:", strerror(errno),
                        "for plain frames, pipe the output to cat");
    }
    return is_open;
}

void console_take_over(life_console *console) {
    signals_catch(SIGNALS_STOP | SIGNALS_TERMINAL);
    terminal_take(&console->terminal);
    console->key_time = seconds_now();
    console->message.time = console->key_time;
}

void console_close(life_console *console) {
    terminal_close(&console->terminal);
    signals_close_wakeup(console->keys.wakeup);
    paste_free(&console->keys.paste);
    screen_close(&console->screen);
}

void console_handle_signals(life_console *console) {
    if (console->keys.wants_suspend) {
        console->keys.wants_suspend = false;
        terminal_give_back(&console->terminal);
        signals_ask_job_to_suspend();
    }
    if (signals_want_suspend()) {
        terminal_give_back(&console->terminal);
        signals_suspend();
    }
    if (signals_take_redraw() && !signals_ending()) {
        terminal_take(&console->terminal);
        screen_resize(&console->screen);
        console->key_time = seconds_now();
    }
    console->is_over = console->is_over || signals_ending() || console->keys.has_hung_up;
}

bool console_is_covered(const life_console *console) {
    return console->page.kind != NULL || console->question.kind != QUESTION_NONE;
}

// A key of a page may open a question.
bool console_take_key(life_console *console) {
    const bool wants_text = question_wants_text(&console->question) || console->page.kind != NULL;
    return keys_take(&console->keys, wants_text, &console->key);
}

void console_redraw(life_console *console) { console->screen.is_stale = true; }

void console_say(life_console *console, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(console->message.text, LONGEST_MESSAGE, format, arguments);
    va_end(arguments);
    console->message.time = seconds_now();
}

static void add(life_message *message, const char *text) {
    const size_t length = strlen(message->text);
    snprintf(message->text + length, LONGEST_MESSAGE - length, "%s", text);
}

static void start_line(life_message *message) { add(message, message->text[0] != '\0' ? "\n" : ""); }

void console_add_line(life_console *console, const char *text) {
    if (text[0] != '\0') {
        start_line(&console->message);
        add(&console->message, text);
    }
}

void console_add_error(life_console *console, const parlor_error *error) {
    char text[LONGEST_MESSAGE] = "";
    FILE *stream = fmemopen(text, sizeof text - 1, "w");
    if (stream != NULL) {
        if (parlor_error_line(error) != 0) {
            fprintf(stream, "line %" PRIu64 ": ", parlor_error_line(error));
        }
        print_message(stream, error);
        fclose(stream);
    }
    add(&console->message, stream != NULL ? text : parlor_error_message(error));
}

void console_add_notes(life_console *console, const parlor_universe *pattern) {
    for (size_t i = 0; parlor_universe_note(pattern, i) != NULL; i++) {
        start_line(&console->message);
        console_add_error(console, parlor_universe_note(pattern, i));
    }
}

bool console_check(life_console *console, parlor_status status, parlor_error **error) {
    if (status != PARLOR_OK) {
        console_say(console, "%s", status == PARLOR_ERROR_CANCELLED ? "stopped" : "");
        console_add_error(console, status == PARLOR_ERROR_CANCELLED ? NULL : *error);
    }
    console->message.outlasts_key = status == PARLOR_ERROR_CANCELLED;
    parlor_error_free(*error);
    *error = NULL;
    return status == PARLOR_OK;
}
