// --find and --compare, which set a second pattern against the first.

#ifndef C_LIFE_MATCH_H_
#define C_LIFE_MATCH_H_

#include "life/options.h"
#include "parlor.h"

// Prints the answer to `path` or standard output. Returns the exit status.
int print_match(const parlor_universe *universe, const parlor_universe *other, const life_options *options,
                const char *path);

#endif  // C_LIFE_MATCH_H_
