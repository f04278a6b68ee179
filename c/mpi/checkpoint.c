#include "mpi/checkpoint.h"

#include <errno.h>
#include <limits.h>
#include <mpi.h>
#include <stdio.h>
#include <unistd.h>

#include "common/files.h"
#include "common/report.h"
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

// The library's three callbacks, whose context is a shared_file.
static bool file_seek(void *context, uint64_t offset) {
    shared_file *file = context;
    file->offset = (MPI_Offset)offset;
    return true;
}

static bool file_read(void *context, void *buffer, size_t capacity, size_t *length) {
    shared_file *file = context;
    MPI_Status status;
    int count = capacity < INT_MAX ? (int)capacity : INT_MAX;
    if (succeeds(file, MPI_File_read_at(file->handle, file->offset, buffer, count, MPI_BYTE, &status))) {
        MPI_Get_count(&status, MPI_BYTE, &count);
        *length = (size_t)count;
        file->offset += count;
    }
    return file->fault == MPI_SUCCESS;
}

static bool file_write(void *context, const void *bytes, size_t length) {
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

static const char *origin_of(const shared_torus *torus) {
    return torus->origin[0] != '\0' ? torus->origin : NULL;
}

bool checkpoint_exists(const char *path) {
    return path != NULL && all_ranks(!is_root() || access(path, F_OK) == 0);
}

void checkpoint_read(shared_torus *torus, const char *path, band_fault *fault) {
    shared_file file = {.handle = MPI_FILE_NULL};
    *fault = (band_fault){.status = PARLOR_ERROR_IO, .file = path};
    if (succeeds(&file, MPI_File_open(MPI_COMM_WORLD, path, MPI_MODE_RDONLY, MPI_INFO_NULL, &file.handle))) {
        fault->status = parlor_band_read_checkpoint(torus->start.settings, (size_t)own_rank(),
                                                    (size_t)rank_count(), origin_of(torus), file_seek,
                                                    file_read, &file, &torus->band, &fault->error);
        MPI_File_close(&file.handle);
    }
    if (file.fault != MPI_SUCCESS) {
        fault->cause = "the checkpoint cannot be read; check that it is a file that every machine can reach";
    }
}

// Gives MPI's error code. Opening, sizing, syncing and closing are collective, so a rank that has failed
// still takes part.
static int write_own_rows(const shared_torus *torus, const char *path) {
    shared_file file = {.handle = MPI_FILE_NULL};
    if (succeeds(&file, MPI_File_open(MPI_COMM_WORLD, path, MPI_MODE_CREATE | MPI_MODE_WRONLY, MPI_INFO_NULL,
                                      &file.handle))) {
        succeeds(&file, MPI_File_set_size(file.handle, 0));
        const parlor_status status =
            parlor_band_write_checkpoint(torus->band, origin_of(torus), file_seek, file_write, &file, NULL);
        succeeds(&file, status == PARLOR_OK ? MPI_SUCCESS : MPI_ERR_NO_MEM);
        succeeds(&file, MPI_File_sync(file.handle));
        succeeds(&file, MPI_File_close(&file.handle));
    }
    return file.fault;
}

bool checkpoint_write(const shared_torus *torus, const char *path) {
    char part[PATH_MAX + sizeof ".part"];
    snprintf(part, sizeof part, "%s.part", path);
    const int fault = write_own_rows(torus, part);
    const int first = first_rank_where(fault != MPI_SUCCESS);
    bool is_saved = first == rank_count();
    if (own_rank() == first) {
        char cause[MPI_MAX_ERROR_STRING] = "";
        char message[MPI_MAX_ERROR_STRING + 100];
        MPI_Error_string(fault, cause, &(int){0});
        snprintf(message, sizeof message, "%s; check the disk, and that every machine can reach it", cause);
        report(PROGRAM, part, message);
    }
    if (is_root() && is_saved && rename(part, path) != 0) {
        report(PROGRAM, path, file_fault(errno));
        is_saved = false;
    } else if (is_root() && !is_saved) {
        remove(part);
    }
    return all_ranks(is_saved);
}
