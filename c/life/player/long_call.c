#include "life/player/long_call.h"

#include <stdio.h>

#include "life/progress.h"

// Work that is over this soon is never cancelled, so keys that are typed ahead all take effect.
static const double GRACE_SECONDS = 0.02;
static const double QUIET_SECONDS = 0.5;
static const double REDRAW_SECONDS = 0.1;

long_call long_call_begin(life_game *game, const char *activity) {
    const double now = seconds_now();
    const long_call call = {game, activity, .began = now, .next_shown = now + QUIET_SECONDS};
    return call;
}

// The call under way holds the universe, so the rest of the frame stays as it is.
static void show_progress(life_screen *screen, const char *activity, double done) {
    char text[LONGEST_MESSAGE];
    const int row = screen->rows - 2;
    snprintf(text, sizeof text, "%s, %d%%; any key stops it", activity, (int)(100 * done));
    screen_wipe(screen, (screen_box){0, row, screen->columns, 1});
    screen_print(screen, 0, row, text, COLOUR_NOTICE);
    screen_show(screen);
}

bool long_call_progress(void *context, double done) {
    long_call *call = context;
    life_game *game = call->game;
    const double now = seconds_now();
    game_handle_signals(game);
    if (now >= call->next_shown) {
        show_progress(&game->screen, call->activity, done);
        call->next_shown = now + REDRAW_SECONDS;
    }
    return !game->is_over && (now - call->began < GRACE_SECONDS || !keys_wait(&game->keys, 0));
}

bool long_call_one_slice(void *context, double done) {
    (void)context;
    (void)done;
    return false;
}
