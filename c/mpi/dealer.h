// Rank 0's side of counting soups. They take very different times, so a fixed share for each rank would leave
// most of them waiting for the last. A rank gets its next order only when it has finished one:
//
//     dealer                          worker
//     the plan, as an empty tally    --->
//     an order                       --->  counts those soups
//                                    <---  how many it wants next, and the tally of the order
//     merges it; an order            --->  ...
//     an order of no soups           --->
//
// The dealer counts soups too, and attends to the others from its progress callback.

#ifndef C_MPI_DEALER_H_
#define C_MPI_DEALER_H_

#include "parlor.h"

// A soup_counter. Whatever stops it, the tally then has every soup that any rank has counted.
void deal_soups(const parlor_options *settings, parlor_tally *tally, parlor_progress_fn progress,
                void *context);

// Lets the workers go, whether or not there have been any soups.
void dismiss_workers(void);

#endif  // C_MPI_DEALER_H_
