// GNU-style command lines.

#ifndef C_COMMON_ARGUMENTS_H_
#define C_COMMON_ARGUMENTS_H_

#include <stdbool.h>
#include <stddef.h>

#include "common/values.h"

typedef struct {
    const char *name;  // Without its dashes.
    bool has_value;
    char letter;       // Or 0.
    bool abbreviates;  // A newer option does not, so that every abbreviation keeps its meaning.
} option_spec;

// Sets `values[i]` to the last value given for `options[i]`, or to "" if it is given and takes none. Moves
// the operands to `argv[1]` onwards and returns their number, or -1 after a message. At most 64 options.
int arguments_read(const char *program, const option_spec *options, size_t count, const char **values,
                   int argc, char **argv);

// As arguments_read, and keeps in `all` every value that is given for `options[repeatable]`.
int arguments_read_repeats(const char *program, const option_spec *options, size_t count, const char **values,
                           size_t repeatable, text_list *all, int argc, char **argv);

#endif  // C_COMMON_ARGUMENTS_H_
