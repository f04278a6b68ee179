// The other ranks' side of counting soups. dealer.h shows the messages.

#ifndef C_MPI_WORKER_H_
#define C_MPI_WORKER_H_

#include <stdint.h>

#include "life/options.h"
#include "parlor.h"

enum { SMALLEST_ORDER = 32 };

typedef struct {
    uint64_t first;
    uint64_t count;
} soup_order;

// Returns once the dealer dismisses it.
void work_for_dealer(const life_options *options);

// Gives the tally of the order, or of its first soups after a signal or a message. `*wanted` becomes a good
// size for this rank's next.
parlor_tally *fill_order(const parlor_tally *plan, soup_order order, parlor_progress_fn progress,
                         void *context, uint64_t *wanted);

#endif  // C_MPI_WORKER_H_
