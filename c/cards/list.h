// Lists of cards or rounds, from the command line and to standard output.

#ifndef C_CARDS_LIST_H_
#define C_CARDS_LIST_H_

#include "parlor.h"

#define PROGRAM "cards"

typedef struct {
    int64_t *items;
    size_t count;
} card_list;

// calloc, with a message if it fails. `count` may be 0.
void *allocated(size_t count, size_t size);

// All of a file, or of standard input, for which it asks by `what`. `*name` is what to call it in a message.
// NULL after a message. The caller frees it.
char *read_file(const char *path, const char *what, const char **name, size_t *length);

// Reads `count` arguments as one list, or for "-" standard input, which `*has_input` says is yet to be read.
// Returns false after a message. Either way, the caller frees `items`.
bool list_read(card_list *list, int count, char *const *arguments, bool *has_input);

// Prints the items between spaces, as a line.
void print_cards(const int64_t *items, size_t count);

#endif  // C_CARDS_LIST_H_
