#include "life/player/page.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "life/player/bindings.h"

// A page that is too long for the screen is set in columns at least this wide.
enum { COLUMN_WIDTH = 40, LABEL_WIDTH = 13, HELP_COLUMN_ROWS = 22 };

void page_show(life_game *game, char *text, game_mode mode) {
    free(game->page);
    game->page = text;
    game->page_top = game->overlay == MODE_CENSUS ? game->page_top : 0;
    if (text != NULL) {
        game->overlay = mode;
    } else {
        game_return_to_board(game);
        game_say(game, "there is too little memory to show that");
    }
}

// The lines of help from the heading at `index` to the next, with the heading.
static int group_lines(size_t index) {
    int lines = 1;
    for (size_t i = index + 1; bindings_at(i) != NULL && bindings_at(i)->modes != MODE_NONE; i++) {
        lines += bindings_at(i)->label != NULL;
    }
    return lines;
}

// No group is split between the columns of an 80x24 terminal.
static void print_keys(FILE *stream) {
    int line = 0;
    for (size_t i = 0; bindings_at(i) != NULL; i++) {
        const key_binding *binding = bindings_at(i);
        if (binding->modes == MODE_NONE) {
            const int left = HELP_COLUMN_ROWS - line % HELP_COLUMN_ROWS;
            const int gap = left == HELP_COLUMN_ROWS ? 0 : 1 + group_lines(i) <= left ? 1 : left;
            for (int blank = 0; blank < gap; blank++) {
                fputc('\n', stream);
            }
            fprintf(stream, "%s\n", binding->help);
            line += gap + 1;
        } else if (binding->label != NULL) {
            fprintf(stream, "%-*s%s\n", LABEL_WIDTH, binding->label, binding->help);
            line++;
        }
    }
}

void page_show_keys(life_game *game) {
    char *text = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);
    if (stream != NULL) {
        print_keys(stream);
        fclose(stream);
    }
    page_show(game, text, MODE_PAGE);
    game->page_top = game->editor.is_selecting ? INT_MAX : 0;
}

// Two rows are kept for the footer, where the screen can spare them.
static int page_rows(const life_screen *screen) { return screen->rows - (screen->rows > 10 ? 2 : 1); }

void page_scroll(life_game *game) { game->page_top += game->key.down; }

void page_turn(life_game *game) {
    game->page_top += (game->key.code == KEY_PAGE_DOWN ? 1 : -1) * page_rows(&game->screen);
}

// Scrolls to the line that starts with ">". `box` has the width of a column, and no rows.
static void reveal_chosen(life_game *game, screen_box box, int lines_shown) {
    char *chosen = strstr(game->page, "\n>");
    if (game->overlay == MODE_CENSUS && chosen != NULL) {
        *chosen = '\0';
        const int line = screen_print_wrapped(&game->screen, box, game->page, 0, COLOUR_PLAIN);
        *chosen = '\n';
        const int lowest = line + 1 - lines_shown;
        game->page_top = game->page_top < lowest ? lowest : game->page_top > line ? line : game->page_top;
        // While the first is chosen, the facts above it matter more.
        game->page_top = game->identity.chosen == 0 ? 0 : game->page_top;
    }
}

static const char *footer(const life_game *game, bool scrolls) {
    const bool is_narrow = game->screen.columns < COLUMN_WIDTH;
    const char *scrolling = is_narrow ? "Down more  Esc back" : "Up and Down scroll; Esc goes back";
    return game->overlay == MODE_CENSUS && !is_narrow
               ? "arrows choose an object; Enter goes to it; Esc goes back"
           : scrolls ? scrolling
                     : "Esc goes back";
}

void page_draw(life_game *game) {
    life_screen *screen = &game->screen;
    screen_box box = {.columns = screen->columns};
    const int rows = page_rows(screen);
    const bool is_long = screen_print_wrapped(screen, box, game->page, 0, COLOUR_PLAIN) > rows;
    const int count = is_long && screen->columns >= 2 * COLUMN_WIDTH ? screen->columns / COLUMN_WIDTH : 1;
    box.columns = screen->columns / count - (count > 1);
    const int hidden = screen_print_wrapped(screen, box, game->page, 0, COLOUR_PLAIN) - count * rows;
    reveal_chosen(game, box, count * rows);
    game->page_top = game->page_top > hidden ? hidden : game->page_top;
    game->page_top = game->page_top < 0 ? 0 : game->page_top;
    box.rows = rows;
    for (int i = 0; i < count; i++) {
        box.column = i * (box.columns + 1);
        screen_print_wrapped(screen, box, game->page, game->page_top + i * rows, COLOUR_PLAIN);
    }
    screen_print(screen, 0, screen->rows - 1, footer(game, hidden > 0), COLOUR_NOTICE);
}
