// A batch run in bands: checking its outputs, stepping, and giving what was asked for.

#ifndef C_MPI_RESULTS_H_
#define C_MPI_RESULTS_H_

#include "life/options.h"
#include "mpi/torus.h"

// Returns the exit status, on rank 0. Collective.
int run_in_bands(shared_torus *torus, const life_options *options);

#endif  // C_MPI_RESULTS_H_
