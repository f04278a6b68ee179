// `life_mpi search ...`: life_search, with its parts dealt to the ranks.
//
// Rank 0 runs the search as life_search does, and attends to the others from its progress callback:
//
//     rank 0                            any other
//     how long to work, and a part --->  runs it until it ends, finds something, or the time is up
//                                  <---  the part, with its solutions and what is left of it
//     merges it; another part      --->  ...
//     a time of 0                  --->  hands in what it has, and ends

#ifndef C_MPI_FINDING_H_
#define C_MPI_FINDING_H_

#include <stdbool.h>

// Whether the command line is "search" and more, and so not one that names a file of that name.
bool is_finding(int argc, char *const *argv);

// Takes the command line from "search" on. Returns the exit status, on rank 0. Collective.
int find_together(int argc, char **argv);

#endif  // C_MPI_FINDING_H_
