// The search that a command line asks for, or that its checkpoint holds.

#ifndef C_SEARCH_START_H_
#define C_SEARCH_START_H_

#include "parlor.h"
#include "search/options.h"

// The command line, as the library takes it. NULL after a message.
parlor_options *search_settings(const search_options *options);

// NULL after a message.
parlor_search *search_start(const search_options *options);

#endif  // C_SEARCH_START_H_
