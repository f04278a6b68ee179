#include "life/player/long_call.h"

#include <stdio.h>

#include "common/progress.h"
#include "life/player/redraw.h"

static const double QUIET_SECONDS = 0.5;
static const double REDRAW_SECONDS = 0.1;

long_call long_call_begin(life_console *console, const char *activity, stop_rule stop) {
    const long_call call = {console, activity, stop, .next_shown = seconds_now() + QUIET_SECONDS};
    return call;
}

// The call under way holds the universe, so the rest of the frame stays as it is.
static void show_progress(const long_call *call, double done) {
    life_screen *screen = &call->console->screen;
    char text[LONGEST_MESSAGE];
    const int row = screen->rows - 2;
    snprintf(text, sizeof text, "%s, %d%%; %s stops it", call->activity, (int)(100 * done),
             call->stop == STOP_BY_ESCAPE ? "Esc" : "any key");
    screen_wipe(screen, (screen_box){0, row, screen->columns, 1});
    screen_print(screen, 0, row, text, COLOUR_NOTICE);
    redraw_screen(screen);
}

static bool is_stopped(const long_call *call) {
    life_keys *keys = &call->console->keys;
    const bool has_new_key = keys_read(keys, 0) && call->is_shown;
    return keys_have_interrupt(keys) ||
           (call->stop == STOP_BY_ANY_KEY ? keys->start < keys->end
                                          : has_new_key && (call->stop == STOP_BY_LATER_KEY ||
                                                            keys->bytes[keys->end - 1] == KEY_ESCAPE));
}

bool long_call_progress(void *context, double done) {
    long_call *call = context;
    const double now = seconds_now();
    const bool goes_on = !is_stopped(call);
    console_handle_signals(call->console);
    if (now >= call->next_shown) {
        show_progress(call, done);
        call->next_shown = now + REDRAW_SECONDS;
        call->is_shown = true;
    }
    return goes_on && !call->console->is_over;
}

bool long_call_one_slice(void *context, double done) {
    (void)context;
    (void)done;
    return false;
}
