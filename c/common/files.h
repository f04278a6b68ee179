// Input files, and output files that replace their target only once complete. Nothing here prints: a
// failure is an errno value, which file_fault puts into words, and 0 is success.

#ifndef C_COMMON_FILES_H_
#define C_COMMON_FILES_H_

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

#include "common/destination.h"
#include "common/signals.h"

// Whether `path` stands for standard input or output: NULL or "-".
bool is_standard_stream(const char *path);

// "cause; what to do" for an errno value.
const char *file_fault(int fault);

typedef struct {
    const char *name;  // For messages: the path, which is borrowed, or "standard input".
    int descriptor;
    int fault;  // Why opening or reading failed, or 0.
} input_file;

// Opens `path`, or standard input. input_close may be called whether or not this succeeds.
int input_open(input_file *input, const char *path);

// A parlor_read_fn whose context is an input_file.
bool input_read(void *context, void *buffer, size_t capacity, size_t *length);

// Reads to the end, or fails with EFBIG past `limit` bytes. The caller frees `*bytes`, which is NULL on
// failure and has no terminator.
int input_read_all(input_file *input, size_t limit, char **bytes, size_t *length);

void input_close(input_file *input);

// Whether writing to `output` would replace the file that `input` reads, by whatever name or link. `input`
// may stand for standard input.
bool would_replace(const char *output, const char *input);

// Whether `output` is a descriptor, a device or a pipe, and so no file to be replaced.
bool is_written_directly(const char *output);

typedef struct {
    const char *name;  // For messages: the path, which is borrowed, or "standard output".
    FILE *stream;      // May also be printed to. It is `file`, unless the output is compressed.
    int fault;         // Why opening or writing failed, or 0.

    FILE *file;
    output_destination destination;
    char temporary[PATH_MAX];  // Empty where the destination is written directly.
    signal_set caught;         // For the temporary file's sake.
    char *plain;               // What `stream` holds that is yet to be compressed.
    size_t plain_length;
    bool has_member;
} output_file;

// Opens a temporary file beside `path`, or beside the file that it links to. Descriptors, devices and pipes
// are written directly. A name that ends in ".gz" gets gzip. Whether or not this succeeds, end with
// output_commit or output_abandon, and do not move `*output` in between.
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

// Puts the new file on disk and in the target's place, with the target's owner, mode and other names. If that
// or anything before it failed, the target stays as it was.
int output_commit(output_file *output);

// Leaves the target as it was. Does nothing after output_commit.
void output_abandon(output_file *output);

#endif  // C_COMMON_FILES_H_
