// Pasted text. It may come in many reads, and none of it is a key.

#ifndef C_LIFE_PLAYER_PASTE_H_
#define C_LIFE_PLAYER_PASTE_H_

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    char *text;  // With no terminator.
    size_t length, capacity;
    bool is_cut;       // There was more than could be kept.
    bool is_arriving;  // Its closing mark is yet to come.
    size_t matched;    // The bytes of that mark that have just come.
    double last_read;  // In seconds.
} life_paste;

// For terminals that do not mark a paste: whether `text`, which came all at once, is one. Keys come so too,
// from a script or over a slow link, so only what it says can tell. Where a line of text is wanted, one line
// is no paste, and nor is prose.
bool paste_is_likely(const char *text, bool wants_text);

// Starts afresh, after the opening mark.
void paste_begin(life_paste *paste);

// Takes bytes up to the end of the closing mark, and returns how many.
size_t paste_take(life_paste *paste, const unsigned char *bytes, size_t length);

// Call this when bytes come. After a long silence the closing mark is taken to be lost, so that they are
// keys.
void paste_expire(life_paste *paste);

void paste_free(life_paste *paste);

#endif  // C_LIFE_PLAYER_PASTE_H_
