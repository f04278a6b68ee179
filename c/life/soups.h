// --soups, --tally and --merge: the census of many soups, with finds and progress on standard error.

#ifndef C_LIFE_SOUPS_H_
#define C_LIFE_SOUPS_H_

#include "life/load.h"
#include "life/options.h"

// Prints the census to `path` or standard output, even if the run is stopped. Returns the exit status.
int print_soups(const life_start *start, const life_options *options, const char *path);

#endif  // C_LIFE_SOUPS_H_
