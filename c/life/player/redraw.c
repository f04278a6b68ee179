#include "life/player/patch.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const char *const INK_CODES[] = {
    [INK_PLAIN] = "", [INK_NEWBORN] = "32", [INK_OLD] = "36", [INK_NOTICE] = "33", [INK_FAINT] = "2",
};

// Printing so many cells again is no longer than the sequence that skips them.
enum { SHORT_GAP = 3, UNKNOWN_ROW = -2 };

// The terminal's cursor and ink, as they will be once it has read the output up to `end`.
typedef struct {
    char *end;
    int column, row;
    screen_ink ink;
} patch_pen;

static void emit(patch_pen *pen, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    pen->end += vsnprintf(pen->end, PATCH_BYTES_PER_CELL, format, arguments);
    va_end(arguments);
}

static void use_ink(patch_pen *pen, screen_ink ink) {
    // A colour replaces another, but faintness has to be turned off.
    const bool needs_reset = ink == INK_FAINT || (pen->ink == INK_FAINT && ink != INK_PLAIN);
    if (pen->ink != ink) {
        emit(pen, "\033[%s%sm", needs_reset ? "0;" : "", INK_CODES[ink]);
        pen->ink = ink;
    }
}

static void emit_cell(patch_pen *pen, screen_cell cell) {
    if (cell.glyph != ' ') {
        use_ink(pen, cell.ink);
    }
    if (cell.glyph < 0x80) {
        *pen->end++ = (char)cell.glyph;
    } else {
        // Blocks and Braille all take three bytes of UTF-8.
        *pen->end++ = (char)(0xe0 | cell.glyph >> 12);
        *pen->end++ = (char)(0x80 | (cell.glyph >> 6 & 0x3f));
        *pen->end++ = (char)(0x80 | (cell.glyph & 0x3f));
    }
    pen->column++;
}

static bool is_cheap_to_reprint(const patch_pen *pen, const screen_cell *line, int column) {
    bool is_cheap = column - pen->column <= SHORT_GAP;
    for (int at = pen->column; is_cheap && at < column; at++) {
        is_cheap = line[at].glyph == ' ' || (line[at].glyph < 0x80 && line[at].ink == pen->ink);
    }
    return is_cheap;
}

static void move_along(patch_pen *pen, const screen_cell *line, int column) {
    if (pen->column - column > SHORT_GAP) {
        emit(pen, "\033[%dD", pen->column - column);
    } else if (column < pen->column) {
        emit(pen, "%.*s", pen->column - column, "\b\b\b");
    } else if (!is_cheap_to_reprint(pen, line, column)) {
        emit(pen, "\033[%dC", column - pen->column);
    } else {
        while (pen->column < column) {
            emit_cell(pen, line[pen->column]);
        }
    }
    pen->column = column;
}

static void move_to(patch_pen *pen, const life_screen *screen, int column, int row) {
    // Terminals differ on where the cursor is after the last column.
    if (row - pen->row > 1 || pen->column == screen->columns) {
        emit(pen, "\033[%d;%dH", row + 1, column + 1);
        pen->column = column;
    } else if (row > pen->row) {
        *pen->end++ = '\n';
    }
    pen->row = row;
    move_along(pen, screen->next + row * screen->columns, column);
}

static void emit_changes(patch_pen *pen, const life_screen *screen) {
    if (screen->is_stale) {
        emit(pen, "\033[2J");
    }
    for (int at = 0; at < screen->columns * screen->rows; at++) {
        if (screen->next[at].glyph != screen->shown[at].glyph ||
            screen->next[at].ink != screen->shown[at].ink) {
            move_to(pen, screen, at % screen->columns, at / screen->columns);
            emit_cell(pen, screen->next[at]);
        }
    }
    use_ink(pen, INK_PLAIN);
}

// A dumb terminal cannot move its cursor, so a whole new frame scrolls the old one away.
static void emit_everything(patch_pen *pen, const life_screen *screen) {
    for (int row = 0; row < screen->rows; row++) {
        const screen_cell *line = screen->next + row * screen->columns;
        int length = screen->columns;
        while (length > 0 && line[length - 1].glyph == ' ') {
            length--;
        }
        emit(pen, "\r\n");
        for (int column = 0; column < length; column++) {
            emit_cell(pen, line[column]);
        }
    }
}

size_t patch_write(const life_screen *screen) {
    const size_t size = (size_t)screen->columns * (size_t)screen->rows * sizeof(screen_cell);
    patch_pen pen = {.end = screen->output, .row = UNKNOWN_ROW, .ink = INK_PLAIN};
    if (!screen->terminal->is_dumb) {
        emit_changes(&pen, screen);
    } else if (memcmp(screen->next, screen->shown, size) != 0) {
        emit_everything(&pen, screen);
    }
    return (size_t)(pen.end - screen->output);
}
