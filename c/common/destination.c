#include "common/destination.h"

#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/xattr.h>
#endif

enum { MOST_LINKS = 40, MOST_DESCRIPTOR_DIGITS = 9, COPY_BYTES = 1 << 14 };

static const char *const DESCRIPTOR_FOLDERS[] = {"/dev/fd/.", "/proc/self/fd", "/proc/thread-self/fd"};

static bool are_same(const struct stat *one, const struct stat *other) {
    return one->st_dev == other->st_dev && one->st_ino == other->st_ino;
}

// Makes `result` the path of `name` as seen from the directory that holds `path`.
static int path_beside(const char *path, const char *name, char result[PATH_MAX]) {
    const char *slash = strrchr(path, '/');
    const size_t kept = slash == NULL || name[0] == '/' ? 0 : (size_t)(slash - path) + 1;
    const bool fits = kept + strlen(name) < PATH_MAX;
    if (fits) {
        memmove(result, path, kept);
        memcpy(result + kept, name, strlen(name) + 1);
    }
    return fits ? 0 : ENAMETOOLONG;
}

// If the path is a descriptor's number in a folder of descriptors, sets the destination's kind and says so.
static bool find_descriptor(output_destination *destination) {
    const char *slash = strrchr(destination->path, '/');
    const char *name = slash != NULL ? slash + 1 : destination->path;
    const size_t digits = strspn(name, "0123456789");
    char path[PATH_MAX];
    struct stat folder;
    struct stat known;
    bool is_own = false;
    const bool is_number = digits > 0 && digits <= MOST_DESCRIPTOR_DIGITS && name[digits] == '\0' &&
                           path_beside(destination->path, ".", path) == 0 && stat(path, &folder) == 0;
    for (size_t i = 0; is_number && i < sizeof DESCRIPTOR_FOLDERS / sizeof DESCRIPTOR_FOLDERS[0]; i++) {
        is_own = is_own || (stat(DESCRIPTOR_FOLDERS[i], &known) == 0 && are_same(&folder, &known));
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
        if (fstat(descriptor, &behind) == 0 && are_same(&behind, &destination->old)) {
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

int destination_create_temporary(const output_destination *destination, char name[PATH_MAX],
                                 int *descriptor) {
    const int fault = path_beside(destination->path, ".parlor-XXXXXX", name);
    *descriptor = fault == 0 ? mkstemp(name) : -1;
    if (*descriptor < 0) {
        name[0] = '\0';
    }
    return fault != 0 || *descriptor >= 0 ? fault : errno;
}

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
    const int target = open(path, O_WRONLY);
    const int fault = target < 0 ? errno : copy_contents(descriptor, target);
    if (target >= 0) {
        close(target);
    }
    if (fault == 0) {
        unlink(name);
    }
    return fault;
}

static bool has_access_list(const char *path) {
#ifdef __linux__
    const bool has_one = getxattr(path, "system.posix_acl_access", NULL, 0) > 0;
#else
    const bool has_one = false;
    (void)path;
#endif
    return has_one;
}

static mode_t mode_for_new_file(void) {
    const mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

// Gives the new file the old one's owner, group and mode. False if it still could not stand in for it.
static bool inherit(const output_destination *destination, int descriptor) {
    const struct stat *old = &destination->old;
    const bool is_new = destination->kind == DESTINATION_NEW_FILE;
    const bool can_stand_in = is_new || (old->st_nlink <= 1 && !has_access_list(destination->path) &&
                                         fchown(descriptor, old->st_uid, old->st_gid) == 0);
    if (can_stand_in) {
        // File systems with no permissions refuse this, and lose nothing by it.
        fchmod(descriptor, is_new ? mode_for_new_file() : old->st_mode & 07777);
    }
    return can_stand_in;
}

int destination_replace(const output_destination *destination, const char *name, int descriptor) {
    const bool can_rename = inherit(destination, descriptor);
    int fault = put_on_disk(descriptor);
    if (fault == 0 && can_rename && rename(name, destination->path) != 0) {
        fault = errno;
    }
    // EBUSY is from a file that is a mount point, as one lent to a container is.
    if ((fault == 0 && !can_rename) || fault == EBUSY) {
        fault = overwrite(destination->path, name, descriptor);
    }
    return fault;
}
