#include "life/player/page.h"

#include <stdlib.h>
#include <string.h>

// A page that is too long for the screen is set in columns at least this wide.
enum { COLUMN_WIDTH = 40 };

void page_open(life_page *page, const page_kind *kind, void *context) {
    *page = (life_page){.kind = kind, .context = context};
}

// Two rows are kept for the footer, where the screen can spare them.
static int page_rows(const life_screen *screen) { return screen->rows - (screen->rows > 10 ? 2 : 1); }

void page_take_key(life_page *page, const life_screen *screen, life_key key) {
    const int down = key.code == KEY_PAGE_DOWN ? page_rows(screen)
                     : key.code == KEY_PAGE_UP ? -page_rows(screen)
                                               : key.down;
    if (page->kind->take_key != NULL && page->kind->take_key(page->context, key)) {
        page->follows_choice = true;
    } else if (down != 0) {
        page->top += down;
    } else if (key.code < KEY_CLICK) {
        page->kind = NULL;
    }
}

// `box` has the width of a column, and no rows.
static void reveal_choice(life_page *page, life_screen *screen, screen_box box, char *text, int lines_shown) {
    char *chosen = page->follows_choice ? strstr(text, "\n>") : NULL;
    if (chosen != NULL) {
        *chosen = '\0';
        const int line = screen_print_wrapped(screen, box, text, 0, COLOUR_PLAIN);
        *chosen = '\n';
        const int lowest = line + 1 - lines_shown;
        page->top = lowest <= 0 ? 0 : page->top < lowest ? lowest : page->top > line ? line : page->top;
    } else if (page->follows_choice) {
        page->top = 0;
    }
}

static const char *footer(const life_page *page, const life_screen *screen, bool scrolls) {
    const bool is_narrow = screen->columns < COLUMN_WIDTH;
    const char *scrolling = is_narrow ? "Down more  Esc back" : "Up and Down scroll; Esc goes back";
    return page->kind->footer != NULL && !is_narrow ? page->kind->footer
           : scrolls                                ? scrolling
                                                    : "Esc goes back";
}

static void draw_text(life_page *page, life_screen *screen, char *text) {
    screen_box box = {.columns = screen->columns};
    const int rows = page_rows(screen);
    const bool is_long = screen_print_wrapped(screen, box, text, 0, COLOUR_PLAIN) > rows;
    const int count = is_long && screen->columns >= 2 * COLUMN_WIDTH ? screen->columns / COLUMN_WIDTH : 1;
    box.columns = screen->columns / count - (count > 1);
    const int hidden = screen_print_wrapped(screen, box, text, 0, COLOUR_PLAIN) - count * rows;
    reveal_choice(page, screen, box, text, count * rows);
    page->top = page->top > hidden ? hidden : page->top;
    page->top = page->top < 0 ? 0 : page->top;
    box.rows = rows;
    for (int i = 0; i < count; i++) {
        box.column = i * (box.columns + 1);
        screen_print_wrapped(screen, box, text, page->top + i * rows, COLOUR_PLAIN);
    }
    screen_print(screen, 0, screen->rows - 1, footer(page, screen, hidden > 0), COLOUR_NOTICE);
}

void page_draw(life_page *page, life_screen *screen) {
    char *text = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);
    if (stream != NULL) {
        page->kind->print(stream, page->context);
        fclose(stream);
    }
    if (text != NULL) {
        draw_text(page, screen, text);
    } else {
        screen_print(screen, 0, 0, "there is too little memory to show that", COLOUR_NOTICE);
    }
    free(text);
}
