// Conway's Life in a terminal. Its parts are in life/, and the rules of the game are in the library.

#include <math.h>
#include <stdio.h>
#include <unistd.h>

#include "common/report.h"
#include "life/batch.h"
#include "life/frames.h"
#include "life/help.h"
#include "life/load.h"
#include "life/options.h"
#include "life/player/commands.h"
#include "life/player/draw.h"
#include "life/player/game.h"
#include "life/player/signals.h"
#include "life/player/travel.h"
#include "life/progress.h"

// How long the game may sleep if no key comes. Paused, that is for ever, so it uses no processor time.
static double idle_seconds(const life_game *game) {
    double seconds = game->is_studying ? 0 : FOR_EVER;
    if (game_is_moving(game)) {
        seconds = speed_time_left(&game->speed);
        seconds = game->is_studying ? fmin(seconds, 1.0 / FRAMES_A_SECOND) : seconds;
    }
    return seconds;
}

// The game loop: draw, wait for a key or the next frame, and act.
static int play(life_start *start, const life_options *options) {
    life_game game;
    const bool is_open = game_open(&game, start, options);
    while (is_open && !game.is_over) {
        draw_frame(&game);
        if (keys_wait(&game.keys, idle_seconds(&game))) {
            commands_obey(&game);
        }
        if (game_is_moving(&game) && speed_time_left(&game.speed) <= 0) {
            travel_frame(&game);
        }
        game_heed_signals(&game);
    }
    game_close(&game);
    return is_open ? EXIT_OK : EXIT_ERROR;
}

static int run(const life_options *options) {
    life_start start;
    int status = EXIT_ERROR;
    if (start_load(&start, options)) {
        if (options->task != TASK_PLAY) {
            status = run_batch(&start, options);
        } else if (isatty(STDOUT_FILENO)) {
            status = play(&start, options);
        } else {
            status = print_frames(start.universe);
        }
    }
    start_free(&start);
    return status;
}

int main(int argc, char **argv) {
    life_options options;
    int status = EXIT_OK;
    if (!options_parse(&options, argc, argv)) {
        status = EXIT_ERROR;
    } else if (options.task == TASK_HELP) {
        print_help();
    } else if (options.task == TASK_VERSION) {
        print_version();
    } else {
        status = run(&options);
    }
    status = finish_output(PROGRAM, status);
    end_if_interrupted();
    signals_pass_on();
    return status;
}
