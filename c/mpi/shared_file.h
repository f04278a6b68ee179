// A file that every rank writes a part of, through MPI-IO.

#ifndef C_MPI_SHARED_FILE_H_
#define C_MPI_SHARED_FILE_H_

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The library's callbacks, with the context that a part_writer is given.
bool shared_file_seek(void *context, uint64_t offset);
bool shared_file_write(void *context, const void *bytes, size_t length);

// Writes this rank's part of `file`.
typedef bool (*part_writer)(void *file, const void *source);

// Returns once all the parts are on disk. The last name in `path` must have no colon. False after a message.
// Collective.
bool shared_file_fill(const char *path, part_writer write_part, const void *source);

#endif  // C_MPI_SHARED_FILE_H_
