// The values that flags take.

#ifndef C_COMMON_VALUES_H_
#define C_COMMON_VALUES_H_

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Puts what `text` means in `*field` and returns NULL, or else returns advice, such as "give 0 or 1".
typedef const char *(*flag_reader)(const char *text, void *field);

enum { MOST_REPEATS = 64 };

typedef struct {
    const char *values[MOST_REPEATS];
    size_t count;
} text_list;

const char *flag_switch(const char *text, void *field);    // bool, for a flag that takes no value.
const char *flag_text(const char *text, void *field);      // const char *
const char *flag_texts(const char *text, void *field);     // text_list, for a flag that may be repeated.
const char *flag_number(const char *text, void *field);    // uint64_t, from 0.
const char *flag_positive(const char *text, void *field);  // uint64_t, from 1.
const char *flag_count(const char *text, void *field);     // size_t, from 1.
const char *flag_bytes(const char *text, void *field);     // size_t, from a size such as 100M or 1.5GiB.

// Whether `text` is a decimal number below 2^64.
bool read_decimal(const char *text, uint64_t *number);

// Reads the digits and point that `text` starts with, and gives what follows. Negative if there are none.
double leading_decimal(const char *text, const char **rest);

// For a user who gave no seed: one that is short enough to type again.
uint64_t seed_from_clock(void);

#endif  // C_COMMON_VALUES_H_
