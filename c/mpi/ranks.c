#include "mpi/ranks.h"

#include <fcntl.h>
#include <mpi.h>
#include <stdio.h>
#include <unistd.h>

#include "common/report.h"

int own_rank(void) {
    int rank = 0;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    return rank;
}

int rank_count(void) {
    int count = 0;
    MPI_Comm_size(MPI_COMM_WORLD, &count);
    return count;
}

bool is_root(void) { return own_rank() == ROOT; }

bool all_ranks(bool fact) { return first_rank_where(!fact) == rank_count(); }

int first_rank_where(bool fact) {
    int first = fact ? own_rank() : rank_count();
    MPI_Allreduce(MPI_IN_PLACE, &first, 1, MPI_INT, MPI_MIN, MPI_COMM_WORLD);
    return first;
}

muted_streams mute_other_ranks(void) {
    const muted_streams muted = {dup(STDOUT_FILENO), dup(STDERR_FILENO)};
    if (!is_root()) {
        const int nowhere = open("/dev/null", O_WRONLY);
        dup2(nowhere, STDOUT_FILENO);
        dup2(nowhere, STDERR_FILENO);
        close(nowhere);
    }
    return muted;
}

void unmute(muted_streams muted) {
    fflush(stdout);
    dup2(muted.output, STDOUT_FILENO);
    dup2(muted.messages, STDERR_FILENO);
    close(muted.output);
    close(muted.messages);
}

void abort_on_error(parlor_error *error) {
    if (error != NULL) {
        report_error(PROGRAM, NULL, error);
        MPI_Abort(MPI_COMM_WORLD, EXIT_ERROR);
    }
}

size_t memory_for_one_rank(void) {
    MPI_Comm machine;
    int ranks = 1;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_size(machine, &ranks);
    MPI_Comm_free(&machine);
    return parlor_options_memory(NULL) / (size_t)ranks;
}

life_options for_one_rank(const life_options *options) {
    life_options own = *options;
    own.threads = options->threads != 0 ? options->threads : 1;
    own.memory = options->memory != 0 ? options->memory : memory_for_one_rank();
    return own;
}
