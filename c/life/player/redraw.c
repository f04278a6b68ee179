#include "life/player/redraw.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const char *const COLOUR_CODES[] = {
    [COLOUR_PLAIN] = "",    [COLOUR_NEWBORN] = "32", [COLOUR_OLD] = "36",
    [COLOUR_NOTICE] = "33", [COLOUR_FAINT] = "2",
};

// Printing so many cells again is no longer than the sequence that skips them.
enum { SHORT_GAP = 3, UNKNOWN_ROW = -2 };

// The terminal's cursor and colour, as they will be once it has read the output up to `end`.
typedef struct {
    char *end;
    int column, row;
    screen_colour colour;
} output_cursor;

static void emit(output_cursor *cursor, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    cursor->end += vsnprintf(cursor->end, MOST_BYTES_PER_CELL, format, arguments);
    va_end(arguments);
}

static void use_colour(output_cursor *cursor, screen_colour colour) {
    // A colour replaces another, but faintness has to be turned off.
    const bool needs_reset =
        colour == COLOUR_FAINT || (cursor->colour == COLOUR_FAINT && colour != COLOUR_PLAIN);
    if (cursor->colour != colour && colour >= COLOUR_NUMBERED) {
        emit(cursor, "\033[%s38;5;%dm", needs_reset ? "0;" : "", colour - COLOUR_NUMBERED);
    } else if (cursor->colour != colour) {
        emit(cursor, "\033[%s%sm", needs_reset ? "0;" : "", COLOUR_CODES[colour]);
    }
    cursor->colour = colour;
}

static void emit_utf8(output_cursor *cursor, int32_t character) {
    static const int FIRST_BITS[] = {0, 0xc0, 0xe0, 0xf0};
    const int rest = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    *cursor->end++ = (char)(FIRST_BITS[rest] | character >> 6 * rest);
    for (int i = rest - 1; i >= 0; i--) {
        *cursor->end++ = (char)(0x80 | (character >> 6 * i & 0x3f));
    }
}

static void emit_cell(output_cursor *cursor, screen_cell cell) {
    if (cell.glyph != ' ') {
        use_colour(cursor, cell.colour);
    }
    if (cell.glyph != RIGHT_HALF) {
        emit_utf8(cursor, cell.glyph);
    }
    if (cell.accent != 0) {
        emit_utf8(cursor, cell.accent);
    }
    cursor->column++;
}

static bool is_cheap_to_reprint(const output_cursor *cursor, const screen_cell *line, int column) {
    bool is_cheap = column - cursor->column <= SHORT_GAP;
    for (int at = cursor->column; is_cheap && at < column; at++) {
        is_cheap = line[at].glyph == ' ' ||
                   (line[at].glyph > ' ' && line[at].glyph < 0x80 && line[at].colour == cursor->colour);
    }
    return is_cheap;
}

static void move_along(output_cursor *cursor, const screen_cell *line, int column) {
    if (cursor->column - column > SHORT_GAP) {
        emit(cursor, "\033[%dD", cursor->column - column);
    } else if (column < cursor->column) {
        emit(cursor, "%.*s", cursor->column - column, "\b\b\b");
    } else if (!is_cheap_to_reprint(cursor, line, column)) {
        emit(cursor, "\033[%dC", column - cursor->column);
    } else {
        while (cursor->column < column) {
            emit_cell(cursor, line[cursor->column]);
        }
    }
    cursor->column = column;
}

static void move_to(output_cursor *cursor, const life_screen *screen, int column, int row) {
    // Terminals differ on where the cursor is after the last column.
    if (row - cursor->row > 1 || cursor->column == screen->columns) {
        emit(cursor, "\033[%d;%dH", row + 1, column + 1);
        cursor->column = column;
    } else if (row > cursor->row) {
        *cursor->end++ = '\n';
    }
    cursor->row = row;
    move_along(cursor, screen->next + row * screen->columns, column);
}

static void emit_changes(output_cursor *cursor, const life_screen *screen) {
    if (screen->is_stale) {
        emit(cursor, "\033[2J");
    }
    for (int at = 0; at < screen->columns * screen->rows; at++) {
        if (screen->next[at].glyph != RIGHT_HALF &&
            memcmp(screen->next + at, screen->shown + at, sizeof(screen_cell)) != 0) {
            move_to(cursor, screen, at % screen->columns, at / screen->columns);
            emit_cell(cursor, screen->next[at]);
            cursor->column += screen_glyph_at(screen, cursor->column, cursor->row) == RIGHT_HALF;
        }
    }
    use_colour(cursor, COLOUR_PLAIN);
}

// A dumb terminal cannot move its cursor, so a whole new frame scrolls the old one away.
static void emit_everything(output_cursor *cursor, const life_screen *screen) {
    for (int row = 0; row < screen->rows; row++) {
        const screen_cell *line = screen->next + row * screen->columns;
        int length = screen->columns;
        while (length > 0 && line[length - 1].glyph == ' ') {
            length--;
        }
        emit(cursor, "\r\n");
        for (int column = 0; column < length; column++) {
            emit_cell(cursor, line[column]);
        }
    }
}

// Fills the screen's `output`, and returns its length: 0 if nothing has changed.
static size_t encode(const life_screen *screen) {
    const size_t size = (size_t)screen->columns * (size_t)screen->rows * sizeof(screen_cell);
    output_cursor cursor = {.end = screen->output, .row = UNKNOWN_ROW, .colour = COLOUR_PLAIN};
    if (!screen->terminal->is_dumb) {
        emit_changes(&cursor, screen);
    } else if (memcmp(screen->next, screen->shown, size) != 0) {
        emit_everything(&cursor, screen);
    }
    return (size_t)(cursor.end - screen->output);
}

void redraw_screen(life_screen *screen) {
    const size_t cells = (size_t)screen->columns * (size_t)screen->rows;
    for (size_t i = 0; screen->is_stale && i < cells; i++) {
        screen->shown[i] = (screen_cell){.glyph = ' ', .colour = COLOUR_PLAIN};
    }
    if (screen->terminal->is_taken) {
        terminal_write(screen->output, encode(screen));
        memcpy(screen->shown, screen->next, cells * sizeof(screen_cell));
        screen->is_stale = false;
    }
}
