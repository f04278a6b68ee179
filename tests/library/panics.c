// No input is known to make the library panic, so this breaks the clock under it, which Rust does not expect.

#define _DEFAULT_SOURCE

#include <errno.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "check.h"
#include "parlor.h"

enum { NOWHERE, ON_THE_MAIN_THREAD, ON_OTHER_THREADS };

static atomic_int broken = NOWHERE;

int clock_gettime(clockid_t clock, struct timespec *now) {
    const int here = syscall(SYS_gettid) == getpid() ? ON_THE_MAIN_THREAD : ON_OTHER_THREADS;
    if (broken == here) {
        errno = EDOM;
        return -1;
    }
    return (int)syscall(SYS_clock_gettime, clock, now);
}

// Under Seeds a soup never settles, so HashLife soon tries it on a second thread.
static void check_panic(int where) {
    parlor_options *options = NULL;
    parlor_universe *universe = NULL;
    parlor_error *error = NULL;
    struct timespec now;
    OK(parlor_options_new(&options, NULL));
    OK(parlor_options_set_board(options, "plane", NULL));
    OK(parlor_options_set_rule(options, "B2/S", NULL));
    OK(parlor_options_set_threads(options, 2, NULL));
    OK(parlor_universe_new(options, &universe, NULL));
    OK(parlor_universe_randomize(universe, 7, 0.3, NULL));
    REQUIRE(clock_gettime(CLOCK_MONOTONIC, &now) == 0);
    broken = where;
    REQUIRE(parlor_universe_step(universe, 100000, NULL, NULL, &error) == PARLOR_ERROR_INTERNAL);
    broken = NOWHERE;
    REQUIRE(strstr(parlor_error_message(error), strerror(EDOM)) != NULL);
    parlor_error_free(error);
    parlor_universe_free(universe);
    parlor_options_free(options);
}

int main(void) {
    check_panic(ON_THE_MAIN_THREAD);
    check_panic(ON_OTHER_THREADS);
    return 0;
}
