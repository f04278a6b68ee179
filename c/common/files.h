// Input files, and output files that replace their target only once complete. Nothing here prints: a
// failure is an errno value, which file_fault puts into words, and 0 is success.

#ifndef C_COMMON_FILES_H_
#define C_COMMON_FILES_H_

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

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

typedef struct {
    const char *name;  // For messages: the path, which is borrowed, or "standard output".
    FILE *stream;      // May also be printed to.
    int fault;         // Why opening or writing failed, or 0.
    char target[PATH_MAX];
    char temporary[PATH_MAX];  // Empty where the target is written directly.
} output_file;

// Opens a temporary file beside `path`, or beside the file that it links to. Standard output, devices and
// pipes are written directly. Whether or not this succeeds, end with output_commit or output_abandon.
//
// Until then, a signal that would have ended the program makes output_write fail instead, and ends the
// program once the temporary file is gone. So open one output at a time, and only when ready to write.
// Signals that the program handles or ignores are left alone.
int output_open(output_file *output, const char *path);

// A parlor_write_fn whose context is an output_file.
bool output_write(void *context, const void *bytes, size_t length);

// Hands what is buffered to the system, so that a full disk shows now.
int output_flush(output_file *output);

// Puts the new file on disk and in the target's place, with the target's permissions. If that or anything
// before it failed, the target stays as it was.
int output_commit(output_file *output);

// Leaves the target as it was. Does nothing after output_commit.
void output_abandon(output_file *output);

#endif  // C_COMMON_FILES_H_
