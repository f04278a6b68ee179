// Exit statuses, and messages on standard error. Users' text in them is escaped, as print_escaped does.

#ifndef C_COMMON_REPORT_H_
#define C_COMMON_REPORT_H_

#include <stdio.h>

#include "parlor.h"

enum { EXIT_OK = 0, EXIT_NEGATIVE = 1, EXIT_ERROR = 2 };

// Prints "program: file: text". `file` may be NULL.
void report(const char *program, const char *file, const char *text);

// Prints the library's message, and the flag that does what it advises.
void print_message(FILE *stream, const parlor_error *error);

// Prints "program: file:line:column: message", with whichever parts there are.
void report_note(const char *program, const char *file, const parlor_error *note);

// As report_note, and frees `error`. Does nothing for NULL.
void report_error(const char *program, const char *file, parlor_error *error);

// As report_error, but an errno value in `fault` is the real cause, and is printed in its place.
void report_file(const char *program, const char *file, int fault, parlor_error *error);

// Prints "program: cause 'argument'; advice".
void report_argument(const char *program, const char *cause, const char *argument, const char *advice);

// Says what the program is waiting for, if `path` stands for standard input and that is a terminal.
void prompt_if_typed(const char *program, const char *path, const char *what);

// Flushes standard output. Returns `status`, or EXIT_ERROR after a message if anything was not written.
int finish_output(const char *program, int status);

#endif  // C_COMMON_REPORT_H_
