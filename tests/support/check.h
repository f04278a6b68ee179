// For the tests that are written in C.

#ifndef TESTS_SUPPORT_CHECK_H_
#define TESTS_SUPPORT_CHECK_H_

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static inline void check(bool holds, const char *file, int line, const char *condition) {
    if (!holds) {
        fprintf(stderr, "%s:%d: failed: %s\n", file, line, condition);
        exit(EXIT_FAILURE);
    }
}

// Ends the test unless `condition` holds. Unlike assert, it is never compiled out.
#define REQUIRE(condition) check((condition), __FILE__, __LINE__, #condition)

// Ends the test unless a call into the library succeeds.
#define OK(call) REQUIRE((call) == PARLOR_OK)

#endif  // TESTS_SUPPORT_CHECK_H_
