#include "common/values.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>
#include <unistd.h>

bool read_decimal(const char *text, uint64_t *number) {
    char *end = NULL;
    errno = 0;
    *number = strtoull(text, &end, 10);
    return isdigit((unsigned char)text[0]) && *end == '\0' && errno == 0;
}

double leading_decimal(const char *text, const char **rest) {
    char *end = NULL;
    const double number = strtod(text, &end);
    *rest = end;
    return end != text && end == text + strspn(text, "0123456789.") ? number : -1;
}

const char *flag_switch(const char *text, void *field) {
    (void)text;
    *(bool *)field = true;
    return NULL;
}

const char *flag_text(const char *text, void *field) {
    *(const char **)field = text;
    return NULL;
}

const char *flag_texts(const char *text, void *field) {
    text_list *list = field;
    const bool fits = list->count < MOST_REPEATS;
    if (fits) {
        list->values[list->count++] = text;
    }
    return fits ? NULL : "give it at most 64 times";
}

const char *flag_number(const char *text, void *field) {
    return read_decimal(text, field) ? NULL : "give a whole number below 2^64";
}

const char *flag_positive(const char *text, void *field) {
    uint64_t *number = field;
    return read_decimal(text, number) && *number > 0 ? NULL : "give a whole number from 1, below 2^64";
}

const char *flag_count(const char *text, void *field) {
    uint64_t number = 0;
    const char *advice = flag_positive(text, &number);
    *(size_t *)field = number < SIZE_MAX ? (size_t)number : SIZE_MAX;
    return advice;
}

// The bytes in a unit such as "M", "MB" or "MiB", which all count in 1024s; 0 for anything else.
static double bytes_in(const char *unit) {
    const char *const prefixes = "KMGT";
    const char *prefix = *unit != '\0' ? strchr(prefixes, toupper((unsigned char)*unit)) : NULL;
    const char *rest = prefix != NULL ? unit + 1 : unit;
    const bool known = *rest == '\0' || strcasecmp(rest, "B") == 0 || (prefix && strcasecmp(rest, "iB") == 0);
    const uint64_t bytes = prefix != NULL ? UINT64_C(1024) << 10 * (prefix - prefixes) : 1;
    return known ? (double)bytes : 0;
}

const char *flag_bytes(const char *text, void *field) {
    const char *unit = NULL;
    const double number = leading_decimal(text, &unit);
    const double bytes = number * bytes_in(unit);
    if (bytes >= 1) {
        *(size_t *)field = bytes < (double)SIZE_MAX ? (size_t)bytes : SIZE_MAX;
    }
    return bytes >= 1 ? NULL : "give a size such as 100M or 1.5G";
}

uint64_t seed_from_clock(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_REALTIME, &now);
    return ((uint64_t)now.tv_nsec + (uint64_t)now.tv_sec * 1000003 + (uint64_t)getpid()) % 1000000000;
}
