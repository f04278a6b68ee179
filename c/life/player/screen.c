#include "life/player/screen.h"

#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "common/text.h"

static void free_frames(life_screen *screen) {
    free(screen->next);
    free(screen->shown);
    free(screen->output);
}

bool screen_resize(life_screen *screen) {
    life_screen resized = {.terminal = screen->terminal, .unicode = screen->unicode};
    terminal_size(&resized.columns, &resized.rows);
    const size_t cells = (size_t)resized.columns * (size_t)resized.rows;
    resized.next = calloc(cells, sizeof(screen_cell));
    resized.shown = calloc(cells, sizeof(screen_cell));
    resized.output = malloc((cells + 1) * MOST_BYTES_PER_CELL);
    const bool has_room = resized.next != NULL && resized.shown != NULL && resized.output != NULL;
    free_frames(has_room ? screen : &resized);
    if (has_room) {
        *screen = resized;
        screen_wipe(screen, (screen_box){0, 0, screen->columns, screen->rows});
    }
    screen->is_stale = true;
    return has_room;
}

void screen_allow_unicode(life_screen *screen) {
    screen->unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
}

void screen_close(life_screen *screen) {
    free_frames(screen);
    if (screen->unicode != (locale_t)0) {
        freelocale(screen->unicode);
    }
}

void screen_wipe(life_screen *screen, screen_box box) {
    for (int row = box.row; row < box.row + box.rows; row++) {
        for (int column = box.column; column < box.column + box.columns; column++) {
            screen_put(screen, column, row, ' ', COLOUR_PLAIN);
        }
    }
}

static bool is_on_screen(const life_screen *screen, int column, int row) {
    return column >= 0 && column < screen->columns && row >= 0 && row < screen->rows;
}

int screen_glyph_at(const life_screen *screen, int column, int row) {
    return is_on_screen(screen, column, row) ? screen->next[row * screen->columns + column].glyph : ' ';
}

void screen_put(life_screen *screen, int column, int row, int glyph, screen_colour colour) {
    if (is_on_screen(screen, column, row)) {
        const bool is_coloured = glyph != ' ' && screen->terminal->has_colour;
        const screen_cell cell = {.glyph = glyph, .colour = is_coloured ? colour : COLOUR_PLAIN};
        screen->next[row * screen->columns + column] = cell;
    }
}

// In columns, or -1 if it must not be sent. Of those with no width, some turn the text round.
static int width_of(const life_screen *screen, int32_t character) {
    int width = character >= ' ' && character <= '~' ? 1 : -1;
    if (character > '~' && screen->unicode != (locale_t)0) {
        const locale_t usual = uselocale(screen->unicode);
        width = wcwidth((wchar_t)character);
        uselocale(usual);
    }
    const bool is_accent =
        (character < 0x200e && character != 0x61c) || (character >= 0x3000 && character <= 0xffff);
    return width == 0 && !is_accent ? -1 : width;
}

static int print_part(life_screen *screen, int column, int row, const char *text, size_t length,
                      screen_colour colour) {
    for (size_t i = 0; i < length;) {
        int32_t character = 0;
        i += text_decode(text + i, &character);
        const int width = width_of(screen, character);
        if (width == 0 && is_on_screen(screen, column - 1, row)) {
            screen->next[row * screen->columns + column - 1].accent = (uint16_t)character;
        } else if (width == 2 && column + 1 < screen->columns) {
            screen_put(screen, column++, row, character, colour);
            screen_put(screen, column++, row, RIGHT_HALF, colour);
        } else {
            screen_put(screen, column++, row, width == 1 ? character : '?', colour);
        }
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
