#include "mpi/torus.h"

#include <mpi.h>

#include "mpi/ranks.h"

void torus_close(shared_torus *torus) {
    parlor_band_free(torus->band);
    start_free(&torus->start);
    files_lock_release(&torus->lock);
}

const char *torus_origin(const shared_torus *torus) {
    return torus->origin[0] != '\0' ? torus->origin : NULL;
}

uint64_t torus_hash(const shared_torus *torus) {
    uint64_t hash = 0;
    parlor_error *error = NULL;
    parlor_band_hash(torus->band, &hash, &error);
    abort_on_error(error);
    MPI_Allreduce(MPI_IN_PLACE, &hash, 1, MPI_UINT64_T, MPI_BXOR, MPI_COMM_WORLD);
    return hash;
}

uint64_t torus_generation(const shared_torus *torus) {
    uint64_t generation = 0;
    parlor_band_torus(torus->band, NULL, NULL, &generation, NULL);
    return generation;
}

uint64_t torus_population(const shared_torus *torus) {
    uint64_t own = 0;
    uint64_t all = 0;
    parlor_error *error = NULL;
    parlor_band_population(torus->band, &own, &error);
    abort_on_error(error);
    MPI_Reduce(&own, &all, 1, MPI_UINT64_T, MPI_SUM, ROOT, MPI_COMM_WORLD);
    return all;
}

parlor_area torus_bounds(const shared_torus *torus) {
    parlor_area own = {0};
    parlor_error *error = NULL;
    parlor_band_bounds(torus->band, &own, &error);
    abort_on_error(error);
    // The greatest right is the least of its negatives, so one reduction finds all four sides.
    int64_t sides[] = {own.x, own.y, -(own.x + own.width), -(own.y + own.height)};
    for (size_t i = 0; own.width == 0 && i < 4; i++) {
        sides[i] = INT64_MAX;
    }
    MPI_Allreduce(MPI_IN_PLACE, sides, 4, MPI_INT64_T, MPI_MIN, MPI_COMM_WORLD);
    parlor_area all = {0};
    if (sides[0] != INT64_MAX) {
        all = (parlor_area){sides[0], sides[1], -sides[2] - sides[0], -sides[3] - sides[1]};
    }
    return all;
}
