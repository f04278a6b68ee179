// A pattern file, which only rank 0 reads. It broadcasts each piece, and every rank keeps its own rows.

#ifndef C_MPI_INPUT_H_
#define C_MPI_INPUT_H_

#include "life/options.h"
#include "mpi/torus.h"

// Standard input and pipes can be read only once. In case the pattern does not suit bands, a copy becomes
// standard input, and `options` then name that. Collective.
void input_read_band(shared_torus *torus, life_options *options, band_fault *fault);

#endif  // C_MPI_INPUT_H_
