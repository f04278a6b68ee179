// The options as they were typed: which there are, and which may go together.

#ifndef C_LIFE_FLAGS_H_
#define C_LIFE_FLAGS_H_

#include <stdbool.h>

#include "common/arguments.h"

typedef enum {
    FLAG_HELP,
    FLAG_VERSION,
    // The batch options.
    FLAG_GENERATIONS,
    FLAG_OUTPUT,
    FLAG_FORMAT,
    FLAG_INFO,
    FLAG_IDENTIFY,
    FLAG_CENSUS,
    FLAG_POPULATIONS,
    FLAG_FIND,
    FLAG_COMPARE,
    FLAG_JSON,
    FLAG_LIMIT,
    FLAG_MAX_POPULATION,
    FLAG_DYNAMICS,
    FLAG_SOUPS,
    FLAG_TALLY,
    FLAG_SAVE_EVERY,
    FLAG_MERGE,
    // For pictures; the last two only for a GIF.
    FLAG_CELL_SIZE,
    FLAG_PICTURE_SIZE,
    FLAG_FRAME_STEP,
    FLAG_FRAME_RATE,
    // What to start from, and how to run it.
    FLAG_BOARD,
    FLAG_RULE,
    FLAG_RULES,
    FLAG_READ_AS,
    FLAG_LIVE,
    FLAG_COUNT_FROM,
    FLAG_B0,
    FLAG_NEW,
    FLAG_RANDOM,
    FLAG_DENSITY,
    FLAG_SEED,
    FLAG_SOUP,
    FLAG_SYMMETRY,
    FLAG_ENGINE,
    FLAG_THREADS,
    FLAG_MEMORY,
    // The player's.
    FLAG_SPEED,
    FLAG_PAUSED,
    FLAG_UNICODE,
    // Only life_mpi's.
    FLAG_CHECKPOINT,
    FLAG_COUNT
} flag;

// This folder is compiled once for each of the two programs.
#ifdef LIFE_MPI
#define PROGRAM "life_mpi"
enum { FLAGS_KNOWN = FLAG_COUNT };
#else
#define PROGRAM "game_of_life"
enum { FLAGS_KNOWN = FLAG_CHECKPOINT };
#endif

typedef struct {
    const char *value[FLAG_COUNT];  // The last value given, "" for a flag that takes none, or NULL.
    option_values rule_folders;
    const char *file;
    char *const *tallies;  // With --merge, the files are these.
    size_t tally_count;
} life_flags;

// Returns false, after a message, for an unknown option or ones that cannot go together.
bool flags_read(life_flags *flags, int argc, char **argv);

// The long name, without its dashes.
const char *flag_name(flag which);

#endif  // C_LIFE_FLAGS_H_
