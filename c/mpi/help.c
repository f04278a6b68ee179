#include "mpi/help.h"

#include <stdio.h>

#include "common/report.h"
#include "life/help.h"

static const char HELP[] =
    "Usage: mpirun -n RANKS life_mpi OPTIONS [FILE]\n"
    "Share a batch run of game_of_life among the ranks of an MPI job. It takes the\n"
    "same options (see game_of_life --help), and prints the same result.\n"
    "\n"
    "  life_mpi --census --soup k_me --soups 100000000 --tally k_me.tally\n"
    "  life_mpi --random --seed 1 --board 200000x200000 -g 1000 --info\n"
    "\n"
    "A search deals its soups out. A torus is cut into bands, if it has a row for\n"
    "each rank and its rule has two states and looks at the nearest neighbours.\n"
    "Rank 0 runs any other job alone.\n"
    "\n"
    "      --checkpoint FILE  save the bands there as they go, and resume from it\n"
    "      --save-every S     save the checkpoint or the tally every S seconds (60)\n"
    "      --threads N        use N threads in each rank (1)\n"
    "      --memory SIZE      use at most SIZE in each rank (half of the machine's)\n";

int print_mpi_help(life_task task) {
    if (task == TASK_HELP) {
        fputs(HELP, stdout);
    } else if (task == TASK_VERSION) {
        print_version();
    } else {
        report(PROGRAM, NULL,
               "there is no player here; give a batch option such as -g N, or see " PROGRAM " --help");
    }
    return task == TASK_PLAY ? EXIT_ERROR : EXIT_OK;
}
