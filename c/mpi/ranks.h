// Who this rank is, and how the ranks come to the same decision.
//
// A function that is marked "collective" must be called by every rank, in the same order. So a rank never
// leaves such a sequence because of what it alone has seen: they all first agree.

#ifndef C_MPI_RANKS_H_
#define C_MPI_RANKS_H_

#include <stdbool.h>
#include <stddef.h>

#include "life/options.h"
#include "parlor.h"

enum { ROOT = 0 };

// What a message holds.
enum { TAG_GOING_UP, TAG_GOING_DOWN, TAG_BYTES, TAG_ORDER, TAG_REQUEST };

int own_rank(void);
int rank_count(void);
bool is_root(void);

// Whether it is true on every rank. Collective.
bool all_ranks(bool fact);

// The lowest rank where it is true, or rank_count() if there is none. Collective.
int first_rank_where(bool fact);

// Until unmute, only what rank 0 prints is seen.
typedef struct {
    int output;
    int messages;
} muted_streams;

muted_streams mute_other_ranks(void);
void unmute(muted_streams muted);

// For a fault that leaves the others waiting: reports any `error`, and then ends the whole job.
void abort_on_error(parlor_error *error);

// The ranks on a machine share what one program would take by default. Collective.
size_t memory_for_one_rank(void);

// A job usually has a rank for each core, so unless told each has one thread, and that memory. Collective.
life_options for_one_rank(const life_options *options);

#endif  // C_MPI_RANKS_H_
