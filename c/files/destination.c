#include "files/destination.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "files/input.h"

enum { MOST_LINKS = 40, MOST_DESCRIPTOR_DIGITS = 9 };

static const char *const DESCRIPTOR_FOLDERS[] = {"/dev/fd/.", "/proc/self/fd", "/proc/thread-self/fd"};

bool are_same_file(const struct stat *one, const struct stat *other) {
    return one->st_dev == other->st_dev && one->st_ino == other->st_ino;
}

const char *name_in_folder(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

int path_beside(const char *path, const char *name, char result[PATH_MAX]) {
    const size_t kept = name[0] == '/' ? 0 : (size_t)(name_in_folder(path) - path);
    const bool fits = kept + strlen(name) < PATH_MAX;
    if (fits) {
        memmove(result, path, kept);
        memcpy(result + kept, name, strlen(name) + 1);
    }
    return fits ? 0 : ENAMETOOLONG;
}

// If the path is a descriptor's number in a folder of descriptors, sets the destination's kind and says so.
static bool find_descriptor(output_destination *destination) {
    const char *name = name_in_folder(destination->path);
    const size_t digits = strspn(name, "0123456789");
    char path[PATH_MAX];
    struct stat folder;
    struct stat known;
    bool is_own = false;
    const bool is_number = digits > 0 && digits <= MOST_DESCRIPTOR_DIGITS && name[digits] == '\0' &&
                           path_beside(destination->path, ".", path) == 0 && stat(path, &folder) == 0;
    for (size_t i = 0; is_number && i < sizeof DESCRIPTOR_FOLDERS / sizeof DESCRIPTOR_FOLDERS[0]; i++) {
        is_own = is_own || (stat(DESCRIPTOR_FOLDERS[i], &known) == 0 && are_same_file(&folder, &known));
    }
    const bool is_found =
        is_own || (is_number && stat("/proc/self", &known) == 0 && known.st_dev == folder.st_dev);
    if (is_found) {
        destination->kind = is_own ? DESTINATION_DESCRIPTOR : DESTINATION_STREAM;
        destination->descriptor = atoi(name);
    }
    return is_found;
}

// Unlike realpath, this follows a link to a file that does not exist yet, and stops at a descriptor.
static int follow_links(output_destination *destination) {
    char link[PATH_MAX];
    ssize_t length = 0;
    int fault = 0;
    for (int links = 0; fault == 0 && !find_descriptor(destination) &&
                        (length = readlink(destination->path, link, sizeof link - 1)) >= 0;
         links++) {
        link[length] = '\0';
        fault = links < MOST_LINKS ? path_beside(destination->path, link, destination->path) : ELOOP;
    }
    return fault;
}

static int examine_file(output_destination *destination) {
    if (stat(destination->path, &destination->old) != 0) {
        return errno == ENOENT && destination->path[0] != '\0' ? 0 : errno;
    }
    destination->kind = S_ISREG(destination->old.st_mode) ? DESTINATION_OLD_FILE : DESTINATION_STREAM;
    // To replace the file behind standard output or error would lose whatever else is written there.
    for (int descriptor = STDERR_FILENO; descriptor >= STDOUT_FILENO; descriptor--) {
        struct stat behind;
        if (fstat(descriptor, &behind) == 0 && are_same_file(&behind, &destination->old)) {
            destination->kind = DESTINATION_DESCRIPTOR;
            destination->descriptor = descriptor;
        }
    }
    const bool is_protected =
        destination->kind == DESTINATION_OLD_FILE && access(destination->path, W_OK) != 0;
    return is_protected ? errno : 0;
}

int destination_find(output_destination *destination, const char *path) {
    destination->kind = DESTINATION_NEW_FILE;
    int fault = path_beside("", path, destination->path);
    fault = fault != 0 ? fault : follow_links(destination);
    return fault != 0 || destination->kind != DESTINATION_NEW_FILE ? fault : examine_file(destination);
}

bool would_replace(const char *output, const char *input) {
    struct stat source;
    output_destination destination;
    return !is_standard_stream(output) && destination_find(&destination, output) == 0 &&
           destination.kind == DESTINATION_OLD_FILE &&
           (is_standard_stream(input) ? fstat(STDIN_FILENO, &source) : stat(input, &source)) == 0 &&
           are_same_file(&source, &destination.old);
}

bool is_written_directly(const char *output) {
    output_destination destination;
    return is_standard_stream(output) ||
           (destination_find(&destination, output) == 0 &&
            (destination.kind == DESTINATION_DESCRIPTOR || destination.kind == DESTINATION_STREAM));
}
