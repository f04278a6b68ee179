// Output that replaces a file only once it is complete and on disk.

#ifndef C_FILES_OUTPUT_H_
#define C_FILES_OUTPUT_H_

#include <stdbool.h>

#include "files/destination.h"

typedef struct files_output files_output;

// Opens a temporary file beside `path`, or beside the file that it links to. Descriptors, devices and pipes
// are written directly. `*output` is NULL on failure.
int files_output_open(const char *path, files_output **output);

// To write to. It is closed by files_output_free.
int files_output_descriptor(const files_output *output);

// Puts the new file in the target's place, with the target's owner, mode and other names. If that fails, the
// target stays as it was.
int files_output_commit(files_output *output);

// Removes the temporary file, unless it has been committed. NULL does nothing.
void files_output_free(files_output *output);

// The two halves of that, for a caller that chooses the temporary file's name. The first makes the file,
// which must not exist, and gives a descriptor for it. The second removes it, if it succeeds.
int create_temporary(const output_destination *destination, const char *name, int *descriptor);
int replace_with_temporary(const output_destination *destination, const char *name, int descriptor);

#endif  // C_FILES_OUTPUT_H_
