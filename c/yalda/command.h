// yalda's command line.

#ifndef C_YALDA_COMMAND_H_
#define C_YALDA_COMMAND_H_

#include <stdbool.h>
#include <stdint.h>

#define PROGRAM "yalda"

typedef enum { TASK_DECODE, TASK_SCRAMBLE, TASK_CHECK, TASK_HELP, TASK_VERSION } yalda_task;

typedef struct {
    yalda_task task;
    const char *path;  // The log; for check, the answer.
    const char *text;  // The text itself, or NULL if it is in `file`.
    const char *file;  // NULL for standard input.
    const char *seed;  // Or NULL.
    uint64_t rounds;   // 0 for the contest's 80 to 100.
    bool trace;
} yalda_command;

// Returns false after a message.
bool command_read(yalda_command *command, int argc, char **argv);

void print_usage(void);

#endif  // C_YALDA_COMMAND_H_
