// The universe that a run starts from: a file, a named object, a soup, a blank board or the built-in gun.

#ifndef C_LIFE_LOAD_H_
#define C_LIFE_LOAD_H_

#include <stdbool.h>

#include "life/options.h"
#include "life/rules.h"
#include "parlor.h"

enum { LONGEST_REMARK = 100 };

// Counts the soups that a tally has left, as parlor_tally_run does, and reports its own errors.
typedef void (*soup_counter)(const parlor_options *settings, parlor_tally *, parlor_progress_fn, void *);

typedef struct {
    parlor_options *settings;  // The command line, as the library takes it.
    files_rules *rules;        // Finds rule files for the settings.
    parlor_universe *universe;
    parlor_universe *other;       // What --find or --compare names, or NULL.
    char remark[LONGEST_REMARK];  // Where the cells came from, if the user did not say; or "".
    soup_counter count_soups;     // NULL for parlor_tally_run.
} life_start;

// Prints the remark and the reader's notes on standard error. Returns false after a message. Call
// start_free either way.
bool start_load(life_start *start, const life_options *options);

// The parts of start_load before and after the universe, for a caller that makes that another way.
bool start_prepare(life_start *start, const life_options *options);
bool start_load_other(life_start *start, const life_options *options);

void start_free(life_start *start);

#endif  // C_LIFE_LOAD_H_
