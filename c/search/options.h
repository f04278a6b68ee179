// The command line of life_search.

#ifndef C_SEARCH_OPTIONS_H_
#define C_SEARCH_OPTIONS_H_

#include <stdbool.h>
#include <stddef.h>

#include "common/flags.h"

#ifdef LIFE_MPI
#define SEARCH_PROGRAM "life_mpi search"
#else
#define SEARCH_PROGRAM "life_search"
#endif

// Beside EXIT_OK for found, EXIT_NEGATIVE for proved that there is none, and EXIT_ERROR.
enum { EXIT_GAVE_UP = 3 };

typedef struct {
    command_line line;  // A flag with no field below is a setting of the library's, by the same name.
    const char *goal;   // NULL if the checkpoint is to say.
    const char *file;   // Or NULL.
    const char *rule;
    const char *board;
    const char *time_limit;
    const char *checkpoint;
    text_list still_lifes;
    bool writes_cnf;
    size_t threads;
    size_t memory;
} search_options;

// False after a message. `line.is_answered` says that nothing is left to do.
bool search_options_parse(search_options *options, int argc, char **argv);

// Whether `word` is a goal, such as "oscillator".
bool is_search_goal(const char *word);

#endif  // C_SEARCH_OPTIONS_H_
