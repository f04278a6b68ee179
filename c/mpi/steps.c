#include "mpi/steps.h"

#include <inttypes.h>
#include <limits.h>
#include <mpi.h>
#include <stdlib.h>

#include "common/progress.h"
#include "common/report.h"
#include "mpi/checkpoint.h"
#include "mpi/ranks.h"

// What any one rank may ask of them all, as bits.
enum { WISH_TO_STOP = 1, WISH_TO_SAVE = 2 };

enum { REQUEST_COUNT = 5 };

typedef struct {
    uint8_t *edges;  // The top one and then the bottom one, to be sent.
    uint8_t *halos;  // The one above and then the one below, to be received.
    size_t bytes;    // In each of those four.
    MPI_Request requests[REQUEST_COUNT];
    MPI_Status statuses[REQUEST_COUNT];  // Not read, but GCC warns of MPICH's MPI_STATUSES_IGNORE.
} halo_exchange;

static halo_exchange exchange_new(const parlor_band *band) {
    size_t both = 0;
    parlor_error *error = NULL;
    parlor_band_copy_edges(band, NULL, 0, &both, &error);
    abort_on_error(error);
    const halo_exchange exchange = {.edges = malloc(both), .halos = malloc(both), .bytes = both / 2};
    if (exchange.edges == NULL || exchange.halos == NULL || exchange.bytes > INT_MAX) {
        report(PROGRAM, NULL, "there is no room for the halos; try a narrower board");
        MPI_Abort(MPI_COMM_WORLD, EXIT_ERROR);
    }
    return exchange;
}

// None of these calls waits, so there is no order in which they could deadlock. With two ranks, the one above
// is also the one below, and only the tags tell its two edges apart. One rank sends to itself.
static void exchange_start(halo_exchange *exchange, int *wishes) {
    const int above = (own_rank() + rank_count() - 1) % rank_count();
    const int below = (own_rank() + 1) % rank_count();
    const int bytes = (int)exchange->bytes;
    MPI_Request *requests = exchange->requests;
    MPI_Irecv(exchange->halos, bytes, MPI_BYTE, above, TAG_GOING_DOWN, MPI_COMM_WORLD, &requests[0]);
    MPI_Irecv(exchange->halos + bytes, bytes, MPI_BYTE, below, TAG_GOING_UP, MPI_COMM_WORLD, &requests[1]);
    MPI_Isend(exchange->edges, bytes, MPI_BYTE, above, TAG_GOING_UP, MPI_COMM_WORLD, &requests[2]);
    MPI_Isend(exchange->edges + bytes, bytes, MPI_BYTE, below, TAG_GOING_DOWN, MPI_COMM_WORLD, &requests[3]);
    MPI_Iallreduce(MPI_IN_PLACE, wishes, 1, MPI_INT, MPI_BOR, MPI_COMM_WORLD, &requests[4]);
}

// A parlor_progress_fn. MPI may move a long message on only while one of its functions is being called.
static bool exchange_nudge(void *context, double done) {
    halo_exchange *exchange = context;
    int are_done = 0;
    (void)done;
    MPI_Testall(REQUEST_COUNT, exchange->requests, &are_done, exchange->statuses);
    return true;
}

// Takes this rank's wishes, and gives those of all. So they all stop, or save, at the same generation.
static int step(parlor_band *band, halo_exchange *exchange, uint64_t generations, int wishes) {
    parlor_error *error = NULL;
    parlor_band_copy_edges(band, exchange->edges, 2 * exchange->bytes, NULL, &error);
    abort_on_error(error);
    exchange_start(exchange, &wishes);
    parlor_band_step_inside(band, generations, exchange_nudge, exchange, &error);
    abort_on_error(error);
    MPI_Waitall(REQUEST_COUNT, exchange->requests, exchange->statuses);
    parlor_band_step_edges(band, exchange->halos, 2 * exchange->bytes, &error);
    abort_on_error(error);
    return wishes;
}

static void print_population(const shared_torus *torus, const life_options *options, FILE *rows) {
    const uint64_t population = options->task == TASK_POPULATIONS ? torus_population(torus) : 0;
    if (rows != NULL) {
        fprintf(rows, "%" PRIu64 ",%" PRIu64 "\n", torus_generation(torus), population);
    }
}

bool step_to_end(shared_torus *torus, const life_options *options, FILE *rows) {
    halo_exchange exchange = exchange_new(torus->band);
    const uint64_t most = options->task == TASK_POPULATIONS ? 1 : parlor_band_halo_depth(torus->band);
    const uint64_t all = torus->last_generation - torus_generation(torus);
    progress_meter meter;
    progress_begin(&meter, "running");
    double next_save = MPI_Wtime() + (double)options->save_every;
    int wishes = 0;
    print_population(torus, options, rows);
    for (uint64_t left = all; left > 0 && (wishes & WISH_TO_STOP) == 0;) {
        if ((wishes & WISH_TO_SAVE) != 0) {
            checkpoint_write(torus, options->checkpoint);
            next_save = MPI_Wtime() + (double)options->save_every;
        }
        const bool goes_on =
            is_root() ? progress_report(&meter, 1 - (double)left / (double)all) : !was_interrupted();
        const bool stops = !goes_on || (rows != NULL && ferror(rows));
        const bool saves = options->checkpoint != NULL && MPI_Wtime() >= next_save;
        wishes = step(torus->band, &exchange, left < most ? left : most,
                      (stops ? WISH_TO_STOP : 0) | (saves ? WISH_TO_SAVE : 0));
        left = torus->last_generation - torus_generation(torus);
        print_population(torus, options, rows);
    }
    progress_end(&meter);
    free(exchange.edges);
    free(exchange.halos);
    return options->checkpoint != NULL && checkpoint_write(torus, options->checkpoint);
}
