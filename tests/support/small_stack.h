// The least stack that a C library gives a thread by default, which is musl's.

#ifndef TESTS_SUPPORT_SMALL_STACK_H_
#define TESTS_SUPPORT_SMALL_STACK_H_

#include <pthread.h>

// Returns 0 once `work` has run.
static int on_a_small_stack(void *(*work)(void *), void *context) {
    pthread_attr_t small;
    pthread_t thread;
    return pthread_attr_init(&small) || pthread_attr_setstacksize(&small, 128 << 10) ||
           pthread_create(&thread, &small, work, context) || pthread_join(thread, NULL) ||
           pthread_attr_destroy(&small);
}

#endif  // TESTS_SUPPORT_SMALL_STACK_H_
