// Conway's Life in a terminal. Its parts are in life/, and the rules of the game are in the library.

#include <stdio.h>

#include "common/report.h"
#include "life/batch.h"
#include "life/frames.h"
#include "life/help.h"
#include "life/load.h"
#include "life/options.h"
#include "life/progress.h"

static int run(const life_options *options) {
    life_start start;
    int status = EXIT_ERROR;
    if (start_load(&start, options)) {
        status = options->task == TASK_PLAY ? print_frames(start.universe) : run_batch(&start, options);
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
    return status;
}
