// What life_mpi says of itself.

#ifndef C_MPI_HELP_H_
#define C_MPI_HELP_H_

#include "life/options.h"

// For --help, for --version, or for a command with no batch option. Returns the exit status.
int print_mpi_help(life_task task);

#endif  // C_MPI_HELP_H_
