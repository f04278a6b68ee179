// The flags of game_of_life and life_mpi, and the struct that they fill. Its strings are borrowed from argv.

#ifndef C_LIFE_FLAGS_H_
#define C_LIFE_FLAGS_H_

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "common/syntax.h"

// This folder is compiled once for each of the two programs.
#ifdef LIFE_MPI
#define PROGRAM "life_mpi"
#else
#define PROGRAM "game_of_life"
#endif

// Lists of flags. One of REPORTS is printed in place of the pattern, and one of STARTS stands for FILE. TERMS
// say which soups are counted, and how.
#define REPORTS "info identify census populations find compare"
#define STARTS "new random soup"
#define TERMS STARTS " soups soups-from rule board limit max-population"

#define FORMATS "rle, mc, rle+rule, mc+rule, cells, plaintext, matrix, life106, mcl, png or gif"

typedef enum {
    TASK_NONE,  // --help, --list or their like has been answered.
    TASK_PLAY,  // No batch option: the player on a terminal, and plain frames elsewhere.
    TASK_PATTERN,
    TASK_INFO,
    TASK_IDENTIFY,
    TASK_CENSUS,
    TASK_SOUPS,  // The census of many soups.
    TASK_POPULATIONS,
    TASK_FIND,
    TASK_COMPARE,
} life_task;

typedef enum { PICTURE_NONE, PICTURE_PNG, PICTURE_GIF } picture_format;

// What was not given is NULL or 0, unless it says otherwise. The library checks the strings.
typedef struct {
    life_task task;

    const char *file;
    const char *other;  // What --find or --compare names.
    const char *board;
    const char *rule;
    text_list rule_folders;
    const char *member;
    const char *read_as;
    const char *live;
    const char *b0;
    int count_from;  // 0 or 1; -1 unless given.
    bool blank;
    bool random;
    double density;  // From 0 to 1; a half unless given.
    uint64_t seed;   // From the clock, unless it was given.
    bool seed_given;
    const char *soup;  // An id, or with `soups` the root of the ids.
    const char *symmetry;

    const char *engine;
    size_t threads;
    size_t memory;  // In bytes.

    const char *generations;
    const char *output;
    const char *format;
    const char *name;
    const char *author;
    text_list comments;
    bool json;
    bool dynamics;
    uint64_t limit;
    uint64_t max_population;
    uint64_t soups;
    const char *soups_from;

    const char *tally;
    char *const *merged;  // The tallies to add up.
    size_t merged_count;
    const char *checkpoint;
    uint64_t save_every;  // In seconds; 60 unless given.

    picture_format picture;  // From --format, or else from the extension of -o.
    uint64_t cell_size;
    uint64_t picture_size;
    uint64_t frame_rate;
    const char *frame_step;

    uint64_t speed;  // Generations a second; 10 unless given.
    bool paused;
    bool unicode;
} life_options;

const program_syntax *life_syntax(void);

#endif  // C_LIFE_FLAGS_H_
