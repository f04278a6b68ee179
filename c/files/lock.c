// Apple's headers hide flock otherwise.
#define _DARWIN_C_SOURCE

#include "files/lock.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

#include "files/destination.h"

static bool is_held_elsewhere(int descriptor) {
    return flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
}

// ESTALE says that the run before removed the file between its opening and its locking.
static int lock_beside(files_lock *lock) {
    struct stat opened;
    struct stat named;
    int fault = 0;
    lock->beside = open(lock->path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (lock->beside < 0 || fstat(lock->beside, &opened) != 0) {
        fault = errno;
    } else if (is_held_elsewhere(lock->beside)) {
        fault = EALREADY;
    } else if (stat(lock->path, &named) != 0 || !are_same_file(&opened, &named)) {
        fault = ESTALE;
    }
    if (fault != 0 && lock->beside >= 0) {
        close(lock->beside);
    }
    return fault;
}

int files_lock_take(files_lock *lock, const char *path) {
    output_destination destination;
    *lock = (files_lock){.itself = -1};
    int fault = destination_find(&destination, path);
    if (fault == 0) {
        char name[PATH_MAX + sizeof "..parlor-lock"];
        snprintf(name, sizeof name, ".%s.parlor-lock", name_in_folder(destination.path));
        fault = path_beside(destination.path, name, lock->path);
    }
    fault = fault != 0 ? fault : lock_beside(lock);
    fault = fault != ESTALE ? fault : lock_beside(lock);
    lock->is_held = fault == 0;
    // A file with hard links is written in place, so there a lock on the file itself does last.
    if (lock->is_held && destination.kind == DESTINATION_OLD_FILE && destination.old.st_nlink > 1) {
        lock->itself = open(destination.path, O_RDWR | O_CLOEXEC);
        fault = lock->itself < 0 ? errno : is_held_elsewhere(lock->itself) ? EALREADY : 0;
    }
    if (fault != 0) {
        files_lock_release(lock);
    }
    return fault;
}

void files_lock_release(files_lock *lock) {
    if (lock->is_held && lock->itself >= 0) {
        close(lock->itself);
    }
    if (lock->is_held) {
        unlink(lock->path);
        close(lock->beside);
    }
    lock->is_held = false;
}
