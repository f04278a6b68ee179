// A batch run: compute, print the result and exit.

#ifndef C_LIFE_BATCH_H_
#define C_LIFE_BATCH_H_

#include "life/load.h"
#include "life/options.h"

// Returns the exit status.
int run_batch(const life_start *start, const life_options *options);

// Whether the run writes the pattern. With a report, -o takes that if it is named as one, and otherwise the
// report.
bool batch_saves(const life_options *options);

// The checks that run_batch makes before it spends any time. False after a message.
bool batch_is_ready(const life_start *start, const life_options *options);

#endif  // C_LIFE_BATCH_H_
