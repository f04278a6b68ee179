// Where a batch run's pattern goes, and in what format.

#ifndef C_LIFE_SAVE_H_
#define C_LIFE_SAVE_H_

#include <stdbool.h>

#include "common/files.h"
#include "files/lock.h"
#include "life/options.h"
#include "parlor.h"

// Whether --format or the extension of -o asks for a pattern. A ".txt" file could hold anything.
bool names_a_pattern(const life_options *options);

// Whether --name, --author or --comment is given.
bool describes_pattern(const life_options *options);

// Whether what is saved could show more than which cells are alive.
bool saves_every_state(const parlor_universe *universe, const life_options *options);

// False after a message.
bool can_be_written(const char *path);

// Locks the file that a long run keeps its work in, and that `flag` names. False after a message.
bool lock_file(files_lock *lock, const char *flag, const char *path);

// Finds a bad format, a file that cannot be written, or an input that anything but a pattern would replace,
// before a long run is spent. False after a message.
bool check_destination(const parlor_universe *universe, const life_options *options, bool for_pattern);

// Writes the pattern to -o, or to standard output. False after a message.
bool save_pattern(const parlor_universe *universe, const life_options *options);

// The last resort for work that `output` could not take: saves it in a new file, whose name is that one with
// ".mc" or ".rle" added, and is put in `path`. Prints nothing.
bool save_beside(const parlor_universe *universe, const char *output, char path[PATH_MAX]);

// Ends an output: puts it in place if it is `complete`, and reports any fault of the file. Returns whether
// it is in place.
bool finish_file(output_file *output, bool complete);

// As finish_file, after a call that wrote to it. It frees `error`, and reports that unless the file or a
// signal is the cause.
bool finish_written(output_file *output, parlor_status status, parlor_error *error);

#endif  // C_LIFE_SAVE_H_
