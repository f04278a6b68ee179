#include "files/output.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/xattr.h>
#define ACCESS_LIST "system.posix_acl_access"
#endif

enum { COPY_BYTES = 1 << 14, MOST_NAMES_TRIED = 1000, NAME_MASK = 0xffffff };

struct files_output {
    output_destination destination;
    char temporary[PATH_MAX];  // Empty where the destination is written directly, or has been replaced.
    int descriptor;
};

// EINVAL is from a file system that cannot sync.
static int put_on_disk(int descriptor) { return fsync(descriptor) == 0 || errno == EINVAL ? 0 : errno; }

static int copy_range(int from, int to, off_t start, off_t end) {
    char bytes[COPY_BYTES];
    int fault = 0;
    while (fault == 0 && start < end) {
        const ssize_t taken =
            pread(from, bytes, end - start < COPY_BYTES ? (size_t)(end - start) : COPY_BYTES, start);
        const ssize_t written = taken > 0 ? pwrite(to, bytes, (size_t)taken, start) : taken;
        fault = written > 0 ? 0 : written < 0 ? errno : EIO;
        start += written;
    }
    return fault;
}

// What needs new room goes first, so that a full disk is found while the old contents are still whole.
static int copy_contents(int from, int to) {
    const off_t size = lseek(from, 0, SEEK_END);
    const off_t old_size = lseek(to, 0, SEEK_END);
    if (size < 0 || old_size < 0) {
        return errno;
    }
    const int growing = copy_range(from, to, old_size, size);
    const int fault = growing != 0 ? growing : copy_range(from, to, 0, size < old_size ? size : old_size);
    const bool is_cut = ftruncate(to, growing != 0 ? old_size : size) == 0;
    return fault != 0 ? fault : is_cut ? put_on_disk(to) : errno;
}

static int overwrite(const char *path, const char *name, int descriptor) {
    const int target = open(path, O_WRONLY | O_CLOEXEC);
    const int fault = target < 0 ? errno : copy_contents(descriptor, target);
    if (target >= 0) {
        close(target);
    }
    if (fault == 0) {
        unlink(name);
    }
    return fault;
}

// A rename is on disk only once its folder is. A folder that may be written but not read cannot be synced.
static int put_folder_on_disk(const char *path) {
    char name[PATH_MAX];
    const int folder = path_beside(path, ".", name) == 0 ? open(name, O_RDONLY | O_CLOEXEC) : -1;
    const int fault = folder >= 0 ? put_on_disk(folder) : 0;
    if (folder >= 0) {
        close(folder);
    }
    return fault;
}

// Gives the new file the old one's owner, group and mode. False if it still could not stand in for it.
static bool inherit(const output_destination *destination, int descriptor) {
    const struct stat *old = &destination->old;
    bool can_stand_in = old->st_nlink <= 1;
#ifdef __linux__
    can_stand_in = can_stand_in && getxattr(destination->path, ACCESS_LIST, NULL, 0) <= 0;
    // One that came from the folder's default would let in people whom the old file kept out.
    fremovexattr(descriptor, ACCESS_LIST);
#endif
    can_stand_in = can_stand_in && fchown(descriptor, old->st_uid, old->st_gid) == 0;
    if (can_stand_in) {
        // File systems with no permissions refuse this, and lose nothing by it.
        fchmod(descriptor, old->st_mode & 07777);
    }
    return can_stand_in;
}

// For a new file the system applies the umask, or the folder's default access list. What is to replace an old
// one stays private until it has that one's mode.
int create_temporary(const output_destination *destination, const char *name, int *descriptor) {
    const mode_t mode = destination->kind == DESTINATION_NEW_FILE ? 0666 : 0600;
    *descriptor = open(name, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    return *descriptor < 0 ? errno : 0;
}

int replace_with_temporary(const output_destination *destination, const char *name, int descriptor) {
    const bool can_rename = destination->kind == DESTINATION_NEW_FILE || inherit(destination, descriptor);
    int fault = put_on_disk(descriptor);
    if (fault == 0 && can_rename) {
        fault = rename(name, destination->path) == 0 ? put_folder_on_disk(destination->path) : errno;
    }
    // EBUSY is from a file that is a mount point, as one lent to a container is.
    if ((fault == 0 && !can_rename) || fault == EBUSY) {
        fault = overwrite(destination->path, name, descriptor);
    }
    return fault;
}

// mkstemp would choose the mode, and so shut out the folder's default access list.
static int open_temporary(files_output *output) {
    struct timespec now = {0};
    int fault = EEXIST;
    clock_gettime(CLOCK_REALTIME, &now);
    for (unsigned tried = 0; fault == EEXIST && tried < MOST_NAMES_TRIED; tried++) {
        char name[sizeof ".parlor-XXXXXX"];
        snprintf(name, sizeof name, ".parlor-%06x", ((unsigned)now.tv_nsec + tried) & NAME_MASK);
        fault = path_beside(output->destination.path, name, output->temporary);
        fault = fault != 0 ? fault
                           : create_temporary(&output->destination, output->temporary, &output->descriptor);
    }
    return fault;
}

static int open_destination(files_output *output) {
    const output_destination *destination = &output->destination;
    int fault = 0;
    if (destination->kind == DESTINATION_STREAM) {
        output->descriptor = open(destination->path, O_WRONLY | O_APPEND | O_NOCTTY | O_CLOEXEC);
        fault = output->descriptor < 0 ? errno : 0;
    } else if (destination->kind != DESTINATION_DESCRIPTOR) {
        fault = open_temporary(output);
    } else if ((fcntl(destination->descriptor, F_GETFL) & O_ACCMODE) == O_RDONLY) {
        fault = EBADF;
    } else {
        output->descriptor = fcntl(destination->descriptor, F_DUPFD_CLOEXEC, 0);
        fault = output->descriptor < 0 ? errno : 0;
    }
    return fault;
}

int files_output_open(const char *path, files_output **output) {
    files_output *made = calloc(1, sizeof *made);
    int fault = made != NULL ? destination_find(&made->destination, path) : ENOMEM;
    fault = fault != 0 ? fault : open_destination(made);
    if (fault != 0) {
        free(made);
        made = NULL;
    }
    *output = made;
    return fault;
}

int files_output_descriptor(const files_output *output) { return output->descriptor; }

int files_output_commit(files_output *output) {
    const bool replaces = output->temporary[0] != '\0';
    const int fault =
        replaces ? replace_with_temporary(&output->destination, output->temporary, output->descriptor) : 0;
    if (fault == 0) {
        output->temporary[0] = '\0';
    }
    return fault;
}

void files_output_free(files_output *output) {
    if (output != NULL) {
        close(output->descriptor);
        if (output->temporary[0] != '\0') {
            unlink(output->temporary);
        }
        free(output);
    }
}
