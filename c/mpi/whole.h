// The whole torus, as rank 0 puts it together from the rows that the other ranks send.

#ifndef C_MPI_WHOLE_H_
#define C_MPI_WHOLE_H_

#include <stdbool.h>

#include "life/options.h"
#include "mpi/torus.h"

// Whether the pattern is to be written as RLE, which takes the rows as they come. Only that suits a torus
// that is larger than one machine.
bool whole_can_stream(const life_options *options);

// Writes it so. On rank 0, false after a message. Collective.
bool whole_stream(const shared_torus *torus, const life_options *options);

// Gives rank 0 the torus as `start.universe`, in place of any before. There, false after a message.
// Collective.
bool whole_gather(shared_torus *torus);

#endif  // C_MPI_WHOLE_H_
