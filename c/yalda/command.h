// yalda's command line.

#ifndef C_YALDA_COMMAND_H_
#define C_YALDA_COMMAND_H_

#include <stdbool.h>
#include <stdint.h>

#define PROGRAM "yalda"

typedef enum { TASK_DECODE, TASK_SCRAMBLE, TASK_CHECK, TASK_JUDGE, TASK_HELP, TASK_VERSION } yalda_task;

typedef struct {
    yalda_task task;
    const char *path;    // The log or message; for check and judge, the verse.
    const char *text;    // The text itself, or NULL if it is in `file`.
    const char *file;    // NULL for standard input. For judge, the answers.
    const char *seed;    // Or NULL.
    const char *roster;  // Or NULL.
    const char *folder;  // For the roster's messages.
    uint64_t rounds;     // 0 for the contest's 80 to 100.
    bool trace;
    bool message;
    bool lenient;
    bool csv;
} yalda_command;

// Returns false after a message.
bool command_read(yalda_command *command, int argc, char **argv);

void print_usage(void);

#endif  // C_YALDA_COMMAND_H_
