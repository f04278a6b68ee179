// The tally of many soups: planned from the options, resumed or merged from files, and saved.

#ifndef C_LIFE_TALLIES_H_
#define C_LIFE_TALLIES_H_

#include <stdbool.h>

#include "files/lock.h"
#include "life/options.h"
#include "parlor.h"

// With all that --tally and --merge hold already. It takes the `lock` on the first, which the
// caller releases in any case. NULL after a message.
parlor_tally *tally_open(const parlor_options *settings, const life_options *options, files_lock *lock);

// Replaces the file only once the new one is whole. Does nothing for no `path`. False after a message.
bool tally_save(const parlor_tally *tally, const char *path);

#endif  // C_LIFE_TALLIES_H_
