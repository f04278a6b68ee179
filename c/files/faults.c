#include "files/faults.h"

#include <errno.h>
#include <string.h>

static const struct {
    int fault;
    const char *words;
} FAULTS[] = {
    {ENOENT, "no such file or directory; check the path"},
    {EISDIR, "this is a directory; name a file"},
    {EACCES, "permission denied; check the permissions of the file and its directory"},
    {ENOSPC, "no space left on the device; free some, or write elsewhere"},
    {EFBIG, "the file is too large; check that it is the right one, and any limit on file size"},
    {EBADF, "that descriptor is not open for this; check the shell's redirections"},
    {ENOMEM, "the system has no more memory to give; free some, or try a smaller job"},
    {EALREADY, "another run is using this file; wait for it to end, or give this run a file of its own"},
};

const char *file_fault(int fault) {
    const char *words = strerror(fault);
    for (size_t i = 0; i < sizeof FAULTS / sizeof FAULTS[0]; i++) {
        words = FAULTS[i].fault == fault ? FAULTS[i].words : words;
    }
    return words;
}
