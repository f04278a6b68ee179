// Input files.

#ifndef C_FILES_INPUT_H_
#define C_FILES_INPUT_H_

#include <stdbool.h>
#include <stddef.h>

// Whether `path` stands for standard input or output: NULL or "-".
bool is_standard_stream(const char *path);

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

#endif  // C_FILES_INPUT_H_
