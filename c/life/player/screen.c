#include "life/player/screen.h"

#include <stdlib.h>
#include <string.h>

#include "common/text.h"
#include "life/player/redraw.h"

static const screen_cell BLANK = {' ', COLOUR_PLAIN};

bool screen_resize(life_screen *screen) {
    life_screen resized = {.terminal = screen->terminal};
    terminal_size(&resized.columns, &resized.rows);
    const size_t cells = (size_t)resized.columns * (size_t)resized.rows;
    resized.next = calloc(cells, sizeof(screen_cell));
    resized.shown = calloc(cells, sizeof(screen_cell));
    resized.output = malloc((cells + 1) * REDRAW_BYTES_PER_CELL);
    const bool has_room = resized.next != NULL && resized.shown != NULL && resized.output != NULL;
    screen_free(has_room ? screen : &resized);
    if (has_room) {
        *screen = resized;
        screen_wipe(screen, (screen_box){0, 0, screen->columns, screen->rows});
    }
    screen->is_stale = true;
    return has_room;
}

void screen_free(life_screen *screen) {
    free(screen->next);
    free(screen->shown);
    free(screen->output);
}

void screen_wipe(life_screen *screen, screen_box box) {
    for (int row = box.row; row < box.row + box.rows; row++) {
        for (int column = box.column; column < box.column + box.columns; column++) {
            screen_put(screen, column, row, ' ', COLOUR_PLAIN);
        }
    }
}

void screen_put(life_screen *screen, int column, int row, int glyph, screen_colour colour) {
    if (column >= 0 && column < screen->columns && row >= 0 && row < screen->rows) {
        const bool is_coloured = glyph != ' ' && screen->terminal->has_colour;
        const screen_cell cell = {glyph, is_coloured ? colour : COLOUR_PLAIN};
        screen->next[row * screen->columns + column] = cell;
    }
}

static int print_part(life_screen *screen, int column, int row, const char *text, size_t length,
                      screen_colour colour) {
    for (size_t i = 0; i < length;) {
        int32_t character = 0;
        i += text_decode(text + i, &character);
        screen_put(screen, column++, row, character >= ' ' && character <= '~' ? character : '?', colour);
    }
    return column;
}

int screen_print(life_screen *screen, int column, int row, const char *text, screen_colour colour) {
    return print_part(screen, column, row, text, strlen(text), colour);
}

// How much of `text` goes on a line: whole words, unless one alone is too long.
static size_t line_length(const char *text, size_t width) {
    const size_t whole = strcspn(text, "\n");
    size_t length = whole < width ? whole : width;
    while (whole > width && length > 0 && text[length] != ' ') {
        length--;
    }
    length = length == 0 && whole > width ? width : length;
    // A character of UTF-8 stays on one line.
    while (length > 1 && length + 3 > width && (text[length] & 0xc0) == 0x80) {
        length--;
    }
    return length;
}

int screen_print_wrapped(life_screen *screen, screen_box box, const char *text, int skipped,
                         screen_colour colour) {
    int lines = 0;
    for (; *text != '\0'; lines++) {
        const size_t length = line_length(text, box.columns > 0 ? (size_t)box.columns : 1);
        if (lines >= skipped && lines - skipped < box.rows) {
            print_part(screen, box.column, box.row + lines - skipped, text, length, colour);
        }
        text += length + strspn(text + length, " ");
        text += *text == '\n';
    }
    return lines;
}

void screen_show(life_screen *screen) {
    const size_t cells = (size_t)screen->columns * (size_t)screen->rows;
    for (size_t i = 0; screen->is_stale && i < cells; i++) {
        screen->shown[i] = BLANK;
    }
    if (screen->terminal->is_taken) {
        terminal_write(screen->output, redraw_encode(screen));
        memcpy(screen->shown, screen->next, cells * sizeof(screen_cell));
        screen->is_stale = false;
    }
}
