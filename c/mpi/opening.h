// Where the bands of a torus come from.

#ifndef C_MPI_OPENING_H_
#define C_MPI_OPENING_H_

#include "life/options.h"
#include "mpi/torus.h"

typedef enum { TORUS_OPEN, TORUS_UNSUITED, TORUS_FAILED } torus_opening;

// Makes this rank's band from a checkpoint, a seed or a file. It has FAILED after a message. If the job is
// UNSUITED to bands, `options` name input that can be read again. Call torus_close in any case. Collective.
torus_opening torus_open(shared_torus *torus, life_options *options);

#endif  // C_MPI_OPENING_H_
