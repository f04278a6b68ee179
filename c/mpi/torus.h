// One torus, of which each rank holds a band of rows: rank 0 the top one, and the last rank the bottom one.

#ifndef C_MPI_TORUS_H_
#define C_MPI_TORUS_H_

#include <stdint.h>

#include "files/lock.h"
#include "life/load.h"
#include "parlor.h"

enum { LONGEST_ORIGIN = 100 };

typedef struct {
    life_start start;  // The settings. It has a universe only while rank 0 has put the torus together.
    parlor_band *band;
    uint64_t last_generation;     // Where -g ends.
    char origin[LONGEST_ORIGIN];  // What the run starts from, for a checkpoint to be known by; or "".
    files_lock lock;              // On the checkpoint, which rank 0 holds.
} shared_torus;

// Why this rank has no band.
typedef struct {
    parlor_status status;
    parlor_error *error;
    const char *file;   // For the message, or NULL.
    const char *cause;  // What the system said of the file, to be given in place of the error; or NULL.
} band_fault;

void torus_close(shared_torus *torus);

// Its origin, or NULL if it has none.
const char *torus_origin(const shared_torus *torus);

// Of its cells, rule, board and generation. Every rank gets it. Collective.
uint64_t torus_hash(const shared_torus *torus);

uint64_t torus_generation(const shared_torus *torus);

// The totals over all the bands, on rank 0. Collective.
uint64_t torus_population(const shared_torus *torus);
parlor_area torus_bounds(const shared_torus *torus);

#endif  // C_MPI_TORUS_H_
