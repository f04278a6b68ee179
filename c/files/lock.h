// A lock that keeps two runs from working on one file, where each would save over the other's work.
//
// A file is saved by renaming a new one over it, so a lock on the file alone would not last. The lock is on
// an empty file beside it, `.NAME.parlor-lock`. The system lets go of it however the run ends, so one that is
// left behind does no harm.

#ifndef C_FILES_LOCK_H_
#define C_FILES_LOCK_H_

#include <limits.h>
#include <stdbool.h>

typedef struct {
    bool is_held;
    int beside;  // A descriptor for `path`.
    int itself;  // One for the file, which may have other names; or -1.
    char path[PATH_MAX];
} files_lock;

// Locks `path`, or what it links to, which need not exist yet. It does not wait: EALREADY says that another
// run has it. A file system that has no locks grants every one.
int files_lock_take(files_lock *lock, const char *path);

// Does nothing for a lock that is zeroed, was refused or has been released.
void files_lock_release(files_lock *lock);

#endif  // C_FILES_LOCK_H_
