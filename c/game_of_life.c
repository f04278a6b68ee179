// Conway's Life in a terminal. Read it from main down; each function comes after the one that calls it.
//
// The rules of the game are in the library, behind parlor.h. The rest of this program is in life/, where
// each file's header says what it is for. After this file, read these:
//
//   life/player/game.h      the parts of a game in progress
//   life/player/bindings.c  what each key does
//   life/player/run.c       moving on by a generation, or back
//   life/player/draw.c      one frame
//   life/player/terminal.c  taking the terminal over, and giving it back

#include <math.h>
#include <stdio.h>
#include <unistd.h>

#include "common/report.h"
#include "common/signals.h"
#include "life/batch.h"
#include "life/frames.h"
#include "life/load.h"
#include "life/options.h"
#include "life/player/draw.h"
#include "life/player/game.h"

static int run(const life_options *options);
static int play(life_start *start, const life_options *options);
static double idle_seconds(const life_run *game_run, double until_redraw);

int main(int argc, char **argv) {
    life_options options;
    int status = EXIT_OK;
    if (!options_parse(&options, argc, argv)) {
        status = EXIT_ERROR;
    } else if (options.task != TASK_NONE) {
        status = run(&options);
    }
    status = finish_output(PROGRAM, status);
    // Now that all is tidied up, Ctrl-C or another signal that came may end the program.
    signals_pass_on();
    return status;
}

// Loads the board. Then it does what a batch option asks, or else plays, if there is a terminal to play on.
static int run(const life_options *options) {
    life_start start;
    int status;
    if (!start_load(&start, options)) {
        status = EXIT_ERROR;
    } else if (options->task != TASK_PLAY) {
        status = run_batch(&start, options);
    } else if (isatty(STDOUT_FILENO)) {
        status = play(&start, options);
    } else {
        status = print_frames(start.universe);
    }
    start_free(&start);
    return status;
}

// The game loop: draw, wait for a key or the next frame, and act on whatever came.
static int play(life_start *start, const life_options *options) {
    life_game game;
    const bool is_open = game_open(&game, start, options);
    while (is_open && !game.console.is_over) {
        const double until_redraw = draw_frame(&game);
        if (!keys_wait(&game.console.keys, idle_seconds(&game.run, until_redraw)) &&
            run_is_moving(&game.run) && speed_time_left(&game.run.speed) <= 0) {
            run_frame(&game.run);
            keys_wait(&game.console.keys, 0);
        }
        game_handle_keys(&game);
        console_handle_signals(&game.console);
    }
    game_close(&game);
    return is_open ? EXIT_OK : EXIT_ERROR;
}

// How long the game may sleep if no key comes. Paused, that is for ever, so it uses no processor time.
static double idle_seconds(const life_run *game_run, double until_redraw) {
    const double seconds =
        fmin(until_redraw, run_is_moving(game_run) ? speed_time_left(&game_run->speed) : INFINITY);
    return isinf(seconds) ? FOR_EVER : seconds;
}
