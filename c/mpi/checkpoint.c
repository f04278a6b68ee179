#include "mpi/checkpoint.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <mpi.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "common/files.h"
#include "common/report.h"
#include "life/save.h"
#include "mpi/ranks.h"
#include "mpi/shared_file.h"

// The next checkpoint, while it is being written.
typedef struct {
    char path[PATH_MAX];
    output_destination destination;  // These two are rank 0's.
    int descriptor;
} draft_file;

// Beside the file that any link leads to. A colon is spelled as in a URL.
static int name_draft(draft_file *draft) {
    char name[3 * PATH_MAX + sizeof ".part"];
    char *end = name;
    for (const char *at = name_in_folder(draft->destination.path); *at != '\0'; at++) {
        end += snprintf(end, sizeof "%3A", *at == ':' ? "%%3A" : "%c", *at);
    }
    memcpy(end, ".part", sizeof ".part");
    return path_beside(draft->destination.path, name, draft->path);
}

// Under the lock, a draft that is there already was left by a run that was killed.
static int create_draft(draft_file *draft, const char *path) {
    int fault = destination_find(&draft->destination, path);
    fault = fault != 0 ? fault : name_draft(draft);
    if (fault == 0 && unlink(draft->path) != 0 && errno != ENOENT) {
        fault = errno;
    }
    return fault != 0 ? fault : create_temporary(&draft->destination, draft->path, &draft->descriptor);
}

// End with discard_draft, whatever this returns. False after a message. Collective.
static bool open_draft(draft_file *draft, const char *path) {
    *draft = (draft_file){.descriptor = -1};
    const int fault = is_root() ? create_draft(draft, path) : 0;
    report_file(PROGRAM, draft->path[0] != '\0' ? draft->path : path, fault, NULL);
    MPI_Bcast(draft->path, PATH_MAX, MPI_CHAR, ROOT, MPI_COMM_WORLD);
    return all_ranks(fault == 0);
}

static void discard_draft(const draft_file *draft) {
    if (draft->descriptor >= 0) {
        close(draft->descriptor);
        unlink(draft->path);
    }
}

// Without O_CREAT, a network file system may answer from its memory that there is no such file.
static bool finds_mark(const char *path) {
    const int descriptor = open(path, O_RDWR | O_CREAT, 0600);
    const off_t size = descriptor >= 0 ? lseek(descriptor, 0, SEEK_END) : -1;
    if (descriptor >= 0) {
        close(descriptor);
    }
    if (size == 0) {
        unlink(path);
    }
    return size == 1;
}

// Rank 0 puts a byte in the draft, for all to find. MPI-IO may hang on a file that they do not share.
static bool is_shared(const draft_file *draft, const char *path) {
    const bool is_marked =
        !is_root() || (write(draft->descriptor, "x", 1) == 1 && fsync(draft->descriptor) == 0);
    report_file(PROGRAM, path, is_marked ? 0 : errno, NULL);
    const bool can_look = all_ranks(is_marked);
    const bool is_found = can_look && all_ranks(finds_mark(draft->path));
    if (can_look && !is_found && is_root()) {
        report(PROGRAM, path, "the ranks do not share this folder; name one that every machine can reach");
    }
    return is_found;
}

static bool write_mark(void *file, const void *source) {
    return shared_file_seek(file, (uint64_t)own_rank()) && shared_file_write(file, source, 1);
}

static bool can_all_write(const char *path) {
    draft_file draft;
    const bool can =
        open_draft(&draft, path) && is_shared(&draft, path) && shared_file_fill(draft.path, write_mark, "x");
    discard_draft(&draft);
    return can;
}

bool checkpoint_claim(shared_torus *torus, const char *path) {
    return all_ranks(!is_root() || lock_file(&torus->lock, "--checkpoint", path)) && can_all_write(path);
}

bool checkpoint_exists(const char *path) {
    return path != NULL && all_ranks(!is_root() || access(path, F_OK) == 0);
}

// A parlor_seek_fn whose context is an input_file.
static bool input_seek(void *context, uint64_t offset) {
    input_file *input = context;
    input->fault = lseek(input->descriptor, (off_t)offset, SEEK_SET) < 0 ? errno : 0;
    return input->fault == 0;
}

// Readers cannot get in each other's way, so they need no MPI-IO.
void checkpoint_read(shared_torus *torus, const char *path, const char *origin, band_fault *fault) {
    input_file input;
    *fault = (band_fault){.status = PARLOR_ERROR_IO, .file = path};
    if (input_open(&input, path) == 0) {
        fault->status =
            parlor_band_read_checkpoint(torus->start.settings, (size_t)own_rank(), (size_t)rank_count(),
                                        origin, input_seek, input_read, &input, &torus->band, &fault->error);
    }
    fault->cause = input.fault != 0 ? file_fault(input.fault) : NULL;
    input_close(&input);
}

static bool write_rows(void *file, const void *source) {
    const shared_torus *torus = source;
    return parlor_band_write_checkpoint(torus->band, torus_origin(torus), shared_file_seek, shared_file_write,
                                        file, NULL) == PARLOR_OK;
}

bool checkpoint_write(const shared_torus *torus, const char *path) {
    draft_file draft;
    const bool is_whole = open_draft(&draft, path) && shared_file_fill(draft.path, write_rows, torus);
    const int fault =
        is_whole && is_root() ? replace_with_temporary(&draft.destination, draft.path, draft.descriptor) : 0;
    report_file(PROGRAM, path, fault, NULL);
    discard_draft(&draft);
    return all_ranks(is_whole && fault == 0);
}
