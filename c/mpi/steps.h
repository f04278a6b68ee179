// Stepping a torus whose bands are on different ranks.
//
// A cell's next state depends on its neighbours, so the top row of a band needs the bottom row of the band
// above. A copy of another rank's rows is called a halo. Two things keep the messages from costing time:
//
// - A change travels one row a generation. So a halo 32 rows deep lasts for 32 generations.
// - Most rows are further than that from either edge. They are stepped while the halos are on their way.
//
//     rank above  ---- its bottom edge ---->  halo  |
//                 <--- our top edge --------  edge  | stepped last
//                                             inside  stepped first
//                 <--- our bottom edge -----  edge  | stepped last
//     rank below  ---- its top edge ------->  halo  |

#ifndef C_MPI_STEPS_H_
#define C_MPI_STEPS_H_

#include <stdbool.h>
#include <stdio.h>

#include "life/options.h"
#include "mpi/torus.h"

// Steps to the last generation, or until any rank gets a signal, and keeps the --checkpoint up to date. With
// --populations, rank 0 gives `rows`. Returns whether the checkpoint holds where it ended. Collective.
bool step_to_end(shared_torus *torus, const life_options *options, FILE *rows);

#endif  // C_MPI_STEPS_H_
