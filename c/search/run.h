// Running a search to its end: printing its answers, showing its progress, and keeping its checkpoint.

#ifndef C_SEARCH_RUN_H_
#define C_SEARCH_RUN_H_

#include "parlor.h"
#include "search/options.h"

// Other processes that share the work.
typedef struct {
    void (*attend)(void *context, parlor_search *search);  // Called every few milliseconds.
    void (*recall)(void *context,
                   parlor_search *search);  // Called once it stops, to take back what was lent.
    void *context;
} search_helpers;

// Does all that `options` ask, and returns the exit status. `helpers` may be NULL.
int search_run(const search_options *options, const search_helpers *helpers);

#endif  // C_SEARCH_RUN_H_
