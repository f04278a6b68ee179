// A batch run: compute, print the result and exit.

#ifndef C_LIFE_BATCH_H_
#define C_LIFE_BATCH_H_

#include "life/load.h"
#include "life/options.h"

// Returns the exit status.
int run_batch(const life_start *start, const life_options *given);

#endif  // C_LIFE_BATCH_H_
