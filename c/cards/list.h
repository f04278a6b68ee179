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

// Reads `count` arguments as one list. Returns false after a message. Either way, the caller frees `items`.
bool list_read(card_list *list, int count, char *const *arguments);

// Prints the items between spaces.
void print_cards(const int64_t *items, size_t count);

// How many columns print_cards takes.
size_t cards_width(const int64_t *items, size_t count);

#endif  // C_CARDS_LIST_H_
