// A child that is forked from a process whose universes have threads frees one, and steps another.

#include <parlor.h>
#include <sys/wait.h>
#include <unistd.h>

enum { GENERATIONS = 128, THREADS = 4, SECONDS_ALLOWED = 120 };

// A torus that is large enough for threads, after it has used them.
static parlor_universe *with_threads(void) {
    parlor_options *options = NULL;
    parlor_universe *universe = NULL;
    const bool ok = parlor_options_new(&options, NULL) == PARLOR_OK &&
                    parlor_options_set_board(options, "4096x4096", NULL) == PARLOR_OK &&
                    parlor_options_set_threads(options, THREADS, NULL) == PARLOR_OK &&
                    parlor_universe_new(options, &universe, NULL) == PARLOR_OK &&
                    parlor_universe_randomize(universe, 1, 0.5, NULL) == PARLOR_OK &&
                    parlor_universe_step(universe, GENERATIONS, NULL, NULL, NULL) == PARLOR_OK;
    parlor_options_free(options);
    if (!ok) {
        parlor_universe_free(universe);
    }
    return ok ? universe : NULL;
}

// 0 if that fails.
static uint64_t later_population(parlor_universe *universe) {
    uint64_t population = 0;
    const bool ok = parlor_universe_step(universe, GENERATIONS, NULL, NULL, NULL) == PARLOR_OK &&
                    parlor_universe_population(universe, &population, NULL) == PARLOR_OK;
    return ok ? population : 0;
}

int main(void) {
    parlor_universe *ahead = with_threads();
    parlor_universe *behind = with_threads();
    const uint64_t expected = later_population(ahead);
    const pid_t child = fork();
    alarm(SECONDS_ALLOWED);
    parlor_universe_free(ahead);
    bool ok = expected > 0 && later_population(behind) == expected;
    parlor_universe_free(behind);
    if (child != 0) {
        int status = -1;
        ok = waitpid(child, &status, 0) == child && status == 0 && ok;
    }
    return ok ? 0 : 1;
}
