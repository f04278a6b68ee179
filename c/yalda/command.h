// yalda's command line.

#ifndef C_YALDA_COMMAND_H_
#define C_YALDA_COMMAND_H_

#include <stdbool.h>
#include <stdint.h>

#define PROGRAM "yalda"

typedef enum { TASK_DECODE, TASK_SCRAMBLE, TASK_CHECK, TASK_JUDGE, TASK_NONE } yalda_task;

// A text that is not given is NULL.
typedef struct {
    yalda_task task;   // None once --help has been printed.
    const char *path;  // The log or message; for check and judge, the verse.
    const char *text;  // The text itself, unless it is in `file`.
    const char *file;  // NULL for standard input. For judge, the answers.
    const char *seed;
    const char *language;
    const char *roster;
    const char *folder;  // For the roster's messages.
    const char *roster_columns;
    const char *name_columns;
    const char *answer_column;
    const char *time_column;
    uint64_t rounds;  // 0 for the contest's 80 to 100.
    bool trace;
    bool message;
    bool is_short;
    bool lenient;
    bool exact;
    bool csv;
} yalda_command;

// Returns false after a message.
bool command_read(yalda_command *command, int argc, char **argv);

#endif  // C_YALDA_COMMAND_H_
