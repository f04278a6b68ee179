#include "mpi/shared_file.h"

#include <errno.h>
#include <limits.h>
#include <mpi.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "common/report.h"
#include "files/destination.h"
#include "mpi/ranks.h"

typedef struct {
    MPI_File handle;
    MPI_Offset offset;
    int fault;  // The first of MPI's error codes, or MPI_SUCCESS. Unlike messages, files do not end the job.
} shared_file;

static bool succeeds(shared_file *file, int code) {
    file->fault = file->fault != MPI_SUCCESS ? file->fault : code;
    return file->fault == MPI_SUCCESS;
}

bool shared_file_seek(void *context, uint64_t offset) {
    shared_file *file = context;
    file->offset = (MPI_Offset)offset;
    return true;
}

bool shared_file_write(void *context, const void *bytes, size_t length) {
    shared_file *file = context;
    size_t written = 0;
    while (written < length && file->fault == MPI_SUCCESS) {
        MPI_Status status;
        int count = length - written < INT_MAX ? (int)(length - written) : INT_MAX;
        if (succeeds(file, MPI_File_write_at(file->handle, file->offset, (const char *)bytes + written, count,
                                             MPI_BYTE, &status))) {
            MPI_Get_count(&status, MPI_BYTE, &count);
            succeeds(file, count > 0 ? MPI_SUCCESS : MPI_ERR_NO_SPACE);
            written += (size_t)count;
            file->offset += count;
        }
    }
    return file->fault == MPI_SUCCESS;
}

// Gives MPI's error code. Opening, syncing and closing are collective, so a rank that has failed still takes
// part.
static int write_in_folder(const char *name, part_writer write_part, const void *source) {
    shared_file file = {.handle = MPI_FILE_NULL};
    if (succeeds(&file, MPI_File_open(MPI_COMM_WORLD, name, MPI_MODE_CREATE | MPI_MODE_WRONLY, MPI_INFO_NULL,
                                      &file.handle))) {
        succeeds(&file, write_part(&file, source) ? MPI_SUCCESS : MPI_ERR_NO_MEM);
        succeeds(&file, MPI_File_sync(file.handle));
        succeeds(&file, MPI_File_close(&file.handle));
    }
    return file.fault;
}

// The ranks will mostly fail alike, so only the first says why. `cause` is "" on one that has not failed.
static bool none_failed(const char *path, const char *cause) {
    const int first = first_rank_where(cause[0] != '\0');
    if (own_rank() == first) {
        char message[MPI_MAX_ERROR_STRING + 100];
        snprintf(message, sizeof message, "%s; check the disk, and that every machine can reach it", cause);
        report(PROGRAM, path, message);
    }
    return first == rank_count();
}

// ROMIO takes whatever comes before a colon for a kind of file system. A folder's name may well have one, so
// the file is opened from within its folder.
bool shared_file_fill(const char *path, part_writer write_part, const void *source) {
    char home[PATH_MAX];
    char folder[PATH_MAX];
    char cause[MPI_MAX_ERROR_STRING] = "";
    const bool has_moved =
        getcwd(home, sizeof home) != NULL && path_beside(path, ".", folder) == 0 && chdir(folder) == 0;
    const bool all_have_moved = none_failed(path, has_moved ? "" : strerror(errno));
    const int fault =
        all_have_moved ? write_in_folder(name_in_folder(path), write_part, source) : MPI_SUCCESS;
    if (has_moved && chdir(home) != 0) {
        snprintf(cause, sizeof cause, "%s", strerror(errno));
    } else if (fault != MPI_SUCCESS) {
        MPI_Error_string(fault, cause, &(int){0});
    }
    return all_have_moved && none_failed(path, cause);
}
