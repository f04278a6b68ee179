// What the name of an output leads to.

#ifndef C_FILES_DESTINATION_H_
#define C_FILES_DESTINATION_H_

#include <limits.h>
#include <stdbool.h>
#include <sys/stat.h>

typedef enum {
    DESTINATION_NEW_FILE,
    DESTINATION_OLD_FILE,
    DESTINATION_DESCRIPTOR,  // One of this program's, as /dev/stderr or /dev/fd/3 is.
    DESTINATION_STREAM,      // A device, a pipe, or a descriptor of another program.
} destination_kind;

typedef struct {
    destination_kind kind;
    char path[PATH_MAX];  // With symbolic links followed.
    struct stat old;      // For an OLD_FILE.
    int descriptor;       // For a DESCRIPTOR.
} output_destination;

int destination_find(output_destination *destination, const char *path);

// Whether writing to `output` would replace the file that `input` reads, by whatever name or link. `input`
// may stand for standard input.
bool would_replace(const char *output, const char *input);

// Whether `output` is a descriptor, a device or a pipe, and so no file to be replaced.
bool is_written_directly(const char *output);

// Makes `result` the path of `name` as seen from the folder that holds `path`.
int path_beside(const char *path, const char *name, char result[PATH_MAX]);

// What follows the last slash.
const char *name_in_folder(const char *path);

bool are_same_file(const struct stat *one, const struct stat *other);

#endif  // C_FILES_DESTINATION_H_
