// Bringing in a pattern or a rule: pasted text, a file or a named object, as a stamp or as the board.

#ifndef C_LIFE_PLAYER_OPENING_H_
#define C_LIFE_PLAYER_OPENING_H_

#include <limits.h>
#include <stdbool.h>

#include "life/flags.h"
#include "life/player/editor.h"
#include "life/rules.h"

typedef struct {
    life_editor *editor;
    char input[PATH_MAX];      // The board's file, or "-" for standard input.
    parlor_options *settings;  // For reading other patterns, which keep their own format, rule and board.
    files_rules *rules;        // What they find rule files with.
    const text_list *rule_folders;
    char *stamp_rule;  // The last stamp's own.
} life_opening;

// Call opening_close whether or not this succeeds.
bool opening_open(life_opening *opening, life_editor *editor, const life_options *options,
                  parlor_error **error);
void opening_close(life_opening *opening);

// Reads a pattern whose rule file may lie beside `path`. NULL, after a message about `name`.
parlor_universe *opening_read(life_opening *opening, const char *name, const char *path, parlor_read_fn read,
                              void *context);

// Starts again from a copy of `pattern`, which came from `path`. Returns false after a message.
bool opening_start_from(life_opening *opening, const parlor_universe *pattern, const char *path,
                        bool is_edit);

void opening_paste(life_opening *opening);
void opening_ask_stamp(life_opening *opening);
void opening_ask_board(life_opening *opening);
void opening_ask_rule(life_opening *opening);

#endif  // C_LIFE_PLAYER_OPENING_H_
