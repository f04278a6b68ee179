// `cards track`: the table of an evening of Black Joe.

#ifndef C_CARDS_TRACK_H_
#define C_CARDS_TRACK_H_

#include <stdbool.h>

typedef struct {
    bool standings;
    bool csv;
    bool json;
} track_options;

// `path` may be NULL for standard input. Returns false after a message.
bool track(const char *path, const track_options *options);

#endif  // C_CARDS_TRACK_H_
