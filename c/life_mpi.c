// The batch runs of game_of_life, shared among the ranks of an MPI job. Read it from main down.
//
// Every rank runs this same program. Rank 0 also speaks for them all: it reads the input and writes the
// result. There are three ways to share the work, and each has a file in mpi/ to read next:
//
//   mpi/steps.c    One torus is cut into bands of rows, which must keep in step: a halo exchange.
//   mpi/dealer.c   Soups have nothing to do with each other, so they are dealt out to workers.
//   mpi/finding.c  The parts of a search for a pattern are lent to workers, and handed back.

#include <mpi.h>
#include <stdio.h>

#include "common/report.h"
#include "life/batch.h"
#include "life/load.h"
#include "life/options.h"
#include "mpi/dealer.h"
#include "mpi/finding.h"
#include "mpi/opening.h"
#include "mpi/ranks.h"
#include "mpi/results.h"
#include "mpi/torus.h"
#include "mpi/worker.h"

static bool parse_together(life_options *options, int argc, char **argv);
static int run(life_options *options);
static int run_soups(const life_options *options);
static int run_torus(life_options *options);
static int run_alone(const life_options *options);

int main(int argc, char **argv) {
    // The library has threads, but only this one calls MPI.
    int provided = 0;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
    const bool has_result = is_root();
    int status = EXIT_ERROR;
    life_options options;
    if (is_finding(argc, argv)) {
        status = find_together(argc - 1, argv + 1);
    } else if (parse_together(&options, argc, argv)) {
        status = run(&options);
    }
    MPI_Finalize();
    // mpirun ends the job as soon as any rank fails, so only the one that has the result may.
    return has_result ? finish_output(PROGRAM, status) : EXIT_OK;
}

// Every rank reads the same arguments, so only rank 0 need give --help, or say what is wrong with them.
static bool parse_together(life_options *options, int argc, char **argv) {
    const muted_streams muted = mute_other_ranks();
    const bool sound = options_parse(options, argc, argv);
    unmute(muted);
    // Without --seed, each has taken one from its own clock.
    MPI_Bcast(&options->seed, 1, MPI_UINT64_T, ROOT, MPI_COMM_WORLD);
    return sound;
}

static int run(life_options *options) {
    int status = EXIT_OK;
    if (options->task == TASK_PLAY && is_root()) {
        report(PROGRAM, NULL,
               "there is no player here; give a batch option such as -g N, or see " PROGRAM " --help");
        status = EXIT_ERROR;
    } else if (options->soups_from != NULL && options->task == TASK_SOUPS) {
        status = is_root() ? run_alone(options) : EXIT_OK;
    } else if (options->task == TASK_SOUPS) {
        status = run_soups(options);
    } else if (options->task != TASK_PLAY && options->task != TASK_NONE) {
        status = run_torus(options);
    }
    return status;
}

// Rank 0 does just what game_of_life does, but for the counting of the soups.
static int run_soups(const life_options *options) {
    const life_options own = for_one_rank(options);
    life_start start;
    int status = EXIT_ERROR;
    if (is_root()) {
        if (start_load(&start, &own)) {
            start.count_soups = deal_soups;
            status = run_batch(&start, &own);
        }
        start_free(&start);
        dismiss_workers();
    } else {
        work_for_dealer(&own);
    }
    return status;
}

static int run_torus(life_options *options) {
    shared_torus torus;
    const torus_opening opening = torus_open(&torus, options);
    int status = opening == TORUS_OPEN ? run_in_bands(&torus, options) : EXIT_ERROR;
    torus_close(&torus);
    if (opening == TORUS_UNSUITED && is_root()) {
        status = run_alone(options);
    }
    return status;
}

// For a job that cannot be shared, such as a pattern on the plane.
static int run_alone(const life_options *options) {
    if (options->checkpoint != NULL) {
        report(PROGRAM, NULL,
               "--checkpoint is for a run in bands, and this is none; see " PROGRAM
               " --help, or save it with -o");
        return EXIT_ERROR;
    }
    life_start start;
    const bool loaded = start_load(&start, options);
    if (loaded && rank_count() > 1) {
        report(PROGRAM, NULL, "this job is not shared out, so rank 0 runs it alone");
    }
    const int status = loaded ? run_batch(&start, options) : EXIT_ERROR;
    start_free(&start);
    return status;
}
