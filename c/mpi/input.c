#include "mpi/input.h"

#include <errno.h>
#include <mpi.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/files.h"
#include "mpi/bytes.h"
#include "mpi/ranks.h"

typedef struct {
    input_file file;  // These two are rank 0's.
    FILE *copy;
    int length;  // Of the piece: 0 at the end, and -1 after a fault.
    int taken;
    char piece[LARGEST_PIECE];
} broadcast;

static void read_piece(broadcast *input) {
    size_t length = 0;
    if (input->file.fault == 0 && input_read(&input->file, input->piece, LARGEST_PIECE, &length) &&
        input->copy != NULL && fwrite(input->piece, 1, length, input->copy) != length) {
        input->file.fault = errno;
    }
    input->length = input->file.fault == 0 ? (int)length : -1;
}

// One rank may stop reading before another. It must still take part, until none wants more. Collective.
static bool pass_piece(broadcast *input, bool is_wanted) {
    const bool any_wants = !all_ranks(!is_wanted);
    if (any_wants) {
        if (is_root()) {
            read_piece(input);
        }
        MPI_Bcast(&input->length, 1, MPI_INT, ROOT, MPI_COMM_WORLD);
        MPI_Bcast(input->piece, input->length > 0 ? input->length : 0, MPI_BYTE, ROOT, MPI_COMM_WORLD);
        input->taken = 0;
    }
    return any_wants;
}

// A parlor_read_fn whose context is a broadcast.
static bool take_bytes(void *context, void *buffer, size_t capacity, size_t *length) {
    broadcast *input = context;
    if (input->taken >= input->length) {
        pass_piece(input, true);
    }
    const size_t left = input->length > 0 ? (size_t)(input->length - input->taken) : 0;
    *length = left < capacity ? left : capacity;
    memcpy(buffer, input->piece + input->taken, *length);
    input->taken += (int)*length;
    return input->length >= 0;
}

static void open_input(broadcast *input, const char *path) {
    struct stat file;
    if (input_open(&input->file, path) == 0 &&
        (is_standard_stream(path) || stat(path, &file) != 0 || !S_ISREG(file.st_mode))) {
        input->copy = tmpfile();
        input->file.fault = input->copy == NULL ? errno : 0;
    }
}

static void close_input(broadcast *input, life_options *options) {
    input_close(&input->file);
    if (input->copy != NULL) {
        if (fseek(input->copy, 0, SEEK_SET) != 0 || dup2(fileno(input->copy), STDIN_FILENO) < 0) {
            input->file.fault = errno;
        }
        fclose(input->copy);
        options->file = NULL;
    }
}

void input_read_band(shared_torus *torus, life_options *options, band_fault *fault) {
    broadcast input = {.file = {.descriptor = -1}};
    if (is_root()) {
        open_input(&input, options->file);
    }
    fault->status = parlor_band_read(torus->start.settings, (size_t)own_rank(), (size_t)rank_count(),
                                     take_bytes, &input, &torus->band, &fault->error);
    bool any_wants = true;
    while (any_wants) {
        any_wants = pass_piece(&input, false);
    }
    close_input(&input, options);
    fault->file = input.file.name;
    if (input.file.fault != 0) {
        fault->status = PARLOR_ERROR_IO;
        fault->cause = file_fault(input.file.fault);
    }
}
