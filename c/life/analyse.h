// --identify, --census and --populations. Each prints to `path`, or to standard output.

#ifndef C_LIFE_ANALYSE_H_
#define C_LIFE_ANALYSE_H_

#include <stdbool.h>

#include "life/options.h"
#include "parlor.h"

// Identifies the universe, or takes its census. Returns the exit status.
int print_analysis(const parlor_universe *universe, const life_options *options, const char *path);

// As text, or as JSON. False after a message.
bool print_found(const parlor_report *found, bool json, const char *path);

// Advances the universe as it goes. False after a message or a signal, which keeps the rows so far.
bool print_populations(parlor_universe *universe, const char *generations, const char *path);

#endif  // C_LIFE_ANALYSE_H_
