// What the name of an output leads to, and how a file there is replaced. A failure is an errno value.

#ifndef C_COMMON_DESTINATION_H_
#define C_COMMON_DESTINATION_H_

#include <limits.h>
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

// Makes an empty file beside the destination, and gives its name and a descriptor for it.
int destination_create_temporary(const output_destination *destination, char name[PATH_MAX], int *descriptor);

// Gives the destination the contents of that file, which is gone if this succeeds.
int destination_replace(const output_destination *destination, const char *name, int descriptor);

#endif  // C_COMMON_DESTINATION_H_
