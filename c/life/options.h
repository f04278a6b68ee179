// The command line, checked and gathered in one struct. Its strings are borrowed from argv.

#ifndef C_LIFE_OPTIONS_H_
#define C_LIFE_OPTIONS_H_

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "life/flags.h"

typedef enum {
    TASK_HELP,
    TASK_VERSION,
    TASK_PLAY,  // No batch option: the player on a terminal, and plain frames elsewhere.
    TASK_PATTERN,
    TASK_INFO,
    TASK_IDENTIFY,
    TASK_CENSUS,
    TASK_SEARCH,  // The census of many soups.
    TASK_POPULATIONS,
    TASK_FIND,
    TASK_COMPARE,
} life_task;

typedef enum { PICTURE_NONE, PICTURE_PNG, PICTURE_GIF } picture_format;

// A string that was not given is NULL. The library checks the strings.
typedef struct {
    life_task task;

    const char *file;
    const char *other;  // What --find or --compare names.
    const char *board;
    const char *rule;
    option_values rule_folders;
    const char *read_as;
    const char *live;
    const char *b0;
    int count_from;  // 0 or 1; -1 unless given.
    bool blank;
    bool random;
    double density;  // From 0 to 1.
    uint64_t seed;   // From the clock, unless it was given.
    bool seed_given;
    const char *soup;  // An id, or in a search the root of the ids.
    const char *symmetry;

    const char *engine;
    size_t threads;  // 0 unless given.
    size_t memory;   // In bytes; 0 unless given.

    const char *generations;
    const char *output;
    const char *format;
    bool json;
    bool dynamics;
    uint64_t limit;  // These three are 0 unless given.
    uint64_t max_population;
    uint64_t soups;

    const char *tally;
    char *const *merged;  // The tallies to add up.
    size_t merged_count;
    const char *checkpoint;
    uint64_t save_every;  // In seconds.

    picture_format picture;  // From --format, or else from the extension of -o.
    uint64_t cell_size;      // These three are 0 unless given.
    uint64_t picture_size;
    uint64_t frame_rate;
    const char *frame_step;

    uint64_t speed;  // Generations a second, from 1.
    bool paused;
    bool unicode;
} life_options;

// Fills `options`. Returns false, after a message, for a command line that makes no sense.
bool options_parse(life_options *options, int argc, char **argv);

// In either case. False for NULL.
bool has_extension(const char *name, const char *extension);

#endif  // C_LIFE_OPTIONS_H_
