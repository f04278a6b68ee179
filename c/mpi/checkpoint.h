// A checkpoint is one file that all the ranks write at once, through MPI-IO, each at the place of its own
// rows. It says nothing of ranks, so any number can read it back.

#ifndef C_MPI_CHECKPOINT_H_
#define C_MPI_CHECKPOINT_H_

#include <stdbool.h>

#include "mpi/torus.h"

// False for NULL. Collective.
bool checkpoint_exists(const char *path);

// Collective.
void checkpoint_read(shared_torus *torus, const char *path, band_fault *fault);

// Writes `path` with ".part" added, and renames it only once every rank's rows are on disk. So whenever a
// rank dies, `path` is a whole checkpoint. False after a message. Collective.
bool checkpoint_write(const shared_torus *torus, const char *path);

#endif  // C_MPI_CHECKPOINT_H_
