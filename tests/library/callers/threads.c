// Threads that read one universe at once, and each run a clone of it.

#include <pthread.h>
#include <string.h>

#include "check.h"
#include "parlor.h"

enum { THREADS = 4 };

static void *run_a_clone(void *shared) {
    const parlor_universe *acorn = shared;
    parlor_universe *clone = NULL;
    uint64_t population = 0;
    REQUIRE(parlor_universe_population(acorn, &population, NULL) == PARLOR_OK && population == 7);
    REQUIRE(parlor_universe_clone(acorn, &clone, NULL) == PARLOR_OK);
    REQUIRE(parlor_universe_step(clone, 5206, NULL, NULL, NULL) == PARLOR_OK);
    REQUIRE(parlor_universe_population(clone, &population, NULL) == PARLOR_OK && population == 633);
    return clone;
}

int main(void) {
    const char *rle = "x = 7, y = 3\nbo$3bo$2o2b3o!";
    parlor_universe *acorn = NULL;
    pthread_t threads[THREADS];
    REQUIRE(parlor_universe_load(NULL, rle, strlen(rle), &acorn, NULL) == PARLOR_OK);
    for (int i = 0; i < THREADS; i++) {
        REQUIRE(pthread_create(&threads[i], NULL, run_a_clone, acorn) == 0);
    }
    // A handle may be freed by another thread than the one that made it.
    for (int i = 0; i < THREADS; i++) {
        void *clone = NULL;
        REQUIRE(pthread_join(threads[i], &clone) == 0);
        parlor_universe_free(clone);
    }
    parlor_universe_free(acorn);
    return 0;
}
