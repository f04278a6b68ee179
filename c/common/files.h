// A program's files: those of ../files, with output that is buffered, compressed where its name says so, and
// cleared away after a signal. Nothing here prints: a failure is an errno value, and 0 is success.

#ifndef C_COMMON_FILES_H_
#define C_COMMON_FILES_H_

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

#include "common/signals.h"
#include "files/faults.h"
#include "files/input.h"
#include "files/output.h"

typedef struct {
    const char *name;  // For messages: the path, which is borrowed, or "standard output".
    FILE *stream;      // May also be printed to. It is `file`, unless the output is compressed.
    int fault;         // Why opening or writing failed, or 0.

    FILE *file;
    files_output *target;  // NULL for standard output.
    signal_set caught;     // For the temporary file's sake.
    char *plain;           // What `stream` holds that is yet to be compressed.
    size_t plain_length;
    bool has_member;
} output_file;

// Opens `path` as files_output_open does, or standard output. A name that ends in ".gz" gets gzip. Whether or
// not this succeeds, end with output_commit or output_abandon, and do not move `*output` in between.
//
// Until then, a signal that would have ended the program makes output_write fail instead, and ends the
// program once the temporary file is gone. So open one output at a time, and only when ready to write.
// A signal that the program was catching already spoils nothing, short of signals_ending_now.
int output_open(output_file *output, const char *path);

// As output_open, but it never compresses.
int output_open_verbatim(output_file *output, const char *path);

// A parlor_write_fn whose context is an output_file.
bool output_write(void *context, const void *bytes, size_t length);

// Hands what is buffered to the system, so that a full disk shows now.
int output_flush(output_file *output);

// As files_output_commit. If anything before it failed, the target stays as it was.
int output_commit(output_file *output);

// Leaves the target as it was. Does nothing after output_commit.
void output_abandon(output_file *output);

#endif  // C_COMMON_FILES_H_
