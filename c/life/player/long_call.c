#include "life/player/work.h"

#include <stdio.h>

#include "life/progress.h"

// Work that is over this soon is never cancelled, so keys that are typed ahead all take effect.
static const double GRACE_SECONDS = 0.02;
static const double QUIET_SECONDS = 0.5;
static const double REDRAW_SECONDS = 0.1;

life_work work_begin(life_game *game, const char *activity) {
    const double now = seconds_now();
    const life_work work = {game, activity, .began = now, .next_shown = now + QUIET_SECONDS};
    return work;
}

// The call under way holds the universe, so the rest of the frame stays as it is.
static void show_progress(life_screen *screen, const char *activity, double done) {
    char text[LONGEST_MESSAGE];
    const int row = screen->rows - 2;
    snprintf(text, sizeof text, "%s, %d%%; any key stops it", activity, (int)(100 * done));
    screen_wipe(screen, (screen_box){0, row, screen->columns, 1});
    screen_print(screen, 0, row, text, INK_NOTICE);
    screen_show(screen);
}

bool work_go_on(void *context, double done) {
    life_work *work = context;
    life_game *game = work->game;
    const double now = seconds_now();
    game_heed_signals(game);
    if (now >= work->next_shown) {
        show_progress(&game->screen, work->activity, done);
        work->next_shown = now + REDRAW_SECONDS;
    }
    return !game->is_over && (now - work->began < GRACE_SECONDS || !keys_wait(&game->keys, 0));
}

bool work_one_slice(void *context, double done) {
    (void)context;
    (void)done;
    return false;
}
