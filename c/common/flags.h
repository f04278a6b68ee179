// GNU-style command lines. A program describes each flag in one row of a table, from which come the reading
// of its value, the checks on what goes with it, its lines in --help, and the shells' completion:
//
//     #define INTO(field) .offset = offsetof(my_options, field)
//     static const flag_row FLAGS[] = {
//         {"output", "FILE", "write there", flag_text, INTO(output), .letter = 'o'},
//         {"random", NULL, "start from a soup", flag_switch, INTO(random), .excludes = "new"},
//         {"seed", "N", "the same seed gives the same soup", flag_number, INTO(seed), .needs = "random"},
//     };
//
// --help, --version and --completion need no row. Any long name may be cut short while it is unambiguous.

#ifndef C_COMMON_FLAGS_H_
#define C_COMMON_FLAGS_H_

#include <stdbool.h>

#include "common/syntax.h"

// With the three that need no row.
enum { MOST_FLAGS = 96 };

typedef struct {
    const program_syntax *syntax;
    const char *given[MOST_FLAGS];  // Each row's last value, "" if it takes none, or NULL.
    char **operands;                // A negative number is one too.
    int operand_count;
    bool is_answered;  // --help, --version or --completion has been printed, and nothing is left to do.
} command_line;

// Fills the fields of `options` whose flags are given, and leaves the rest as they are. Strings are borrowed
// from `argv`, which is reordered. False after a message.
bool flags_read(command_line *line, const program_syntax *syntax, void *options, int argc, char **argv);

// The first of `names`, in the table's order, that was given; or NULL.
const char *flags_given(const command_line *line, const char *names);

#endif  // C_COMMON_FLAGS_H_
