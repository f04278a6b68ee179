// A checkpoint is one file that all the ranks write at once, through MPI-IO, each at the place of its own
// rows. It says nothing of ranks, so any number can read it back.

#ifndef C_MPI_CHECKPOINT_H_
#define C_MPI_CHECKPOINT_H_

#include <stdbool.h>

#include "mpi/torus.h"

// Locks the checkpoint until torus_close, and tries that every rank can write there, so that a bad name costs
// no work. False after a message. Collective.
bool checkpoint_claim(shared_torus *torus, const char *path);

// False for NULL. Collective.
bool checkpoint_exists(const char *path);

// Makes this rank's band, unless the run started from another `origin`. NULL accepts any.
void checkpoint_read(shared_torus *torus, const char *path, const char *origin, band_fault *fault);

// Writes `path` with ".part" added, and renames it only once every rank's rows are on disk. So whenever a
// rank dies, `path` is a whole checkpoint. False after a message. Collective.
bool checkpoint_write(const shared_torus *torus, const char *path);

#endif  // C_MPI_CHECKPOINT_H_
