// A page of text that covers the board.

#ifndef C_LIFE_PLAYER_PAGE_H_
#define C_LIFE_PLAYER_PAGE_H_

#include <stdbool.h>
#include <stdio.h>

#include "life/player/keys.h"
#include "life/player/screen.h"

typedef struct {
    // A line that starts with ">" is the chosen one, which the page keeps in view.
    void (*print)(FILE *stream, const void *context);
    // Both are NULL for a page that only scrolls. It returns false for a key that is not its own.
    bool (*take_key)(void *context, life_key key);
    const char *footer;
} page_kind;

typedef struct {
    const page_kind *kind;  // NULL while it is closed.
    void *context;
    int top;  // The lines that have scrolled away.
    bool follows_choice;
} life_page;

void page_open(life_page *page, const page_kind *kind, void *context);

// A key that neither belongs to the page nor scrolls it closes it.
void page_take_key(life_page *page, const life_screen *screen, life_key key);

void page_draw(life_page *page, life_screen *screen);

#endif  // C_LIFE_PLAYER_PAGE_H_
