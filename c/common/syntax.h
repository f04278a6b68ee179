// The table that describes a program's command line, and its --help. flags.h shows one in use.

#ifndef C_COMMON_SYNTAX_H_
#define C_COMMON_SYNTAX_H_

#include <stdbool.h>
#include <stddef.h>

#include "common/values.h"

// A list of names has a space between each two.
typedef struct {
    const char *name;   // Without its dashes.
    const char *value;  // What --help calls it, or NULL if it takes none. FILE and DIR complete as paths.
    const char *help;   // Of any length: it is wrapped.
    flag_reader read;   // One of values.h, or the program's own; or NULL if flags_given is enough.
    size_t offset;      // Of the field that `read` fills.
    char letter;
    const char *heading;   // What --help prints above this row, after an empty line.
    const char *choices;   // Plain words for the shells to offer. `read` decides what is taken.
    const char *needs;     // Flags, of which one must be given too. A comma starts another such list.
    const char *excludes;  // Flags, of which none may be.
    const char *commands;  // If it is only for some commands, those.
} flag_row;

typedef struct {
    const char *name;
    const char *usage;  // What --help prints before the flags, and after them. Neither ends in a newline.
    const char *closing;
    const char *commands;  // What the first operand may be, for the shells to offer; or NULL.
    const flag_row *flags;
    size_t count;
} program_syntax;

// The program's rows, and then those of --help, --version and --completion. NULL past the last.
const flag_row *syntax_row(const program_syntax *syntax, size_t index);

// Whether `name` is in `list`, before any comma. False if `list` is NULL.
bool is_listed(const char *list, const char *name);

void print_help(const program_syntax *syntax);

#endif  // C_COMMON_SYNTAX_H_
