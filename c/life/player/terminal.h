// The terminal: taking it over, and giving it back as it was.

#ifndef C_LIFE_PLAYER_TERMINAL_H_
#define C_LIFE_PLAYER_TERMINAL_H_

#include <stdbool.h>
#include <stddef.h>
#include <termios.h>

enum { LONGEST_SIDE = 2000, NO_SUSPEND_KEY = -1, KEY_CTRL_C = 3 };

typedef struct {
    int keyboard;  // Not standard input, which may have held the board.
    struct termios usual, raw;
    int suspend_key;  // The byte for Ctrl-Z, where that comes as a key and not as a signal; or
                      // NO_SUSPEND_KEY.
    bool is_taken;
    bool is_dumb;    // It understands no escape sequences.
    bool is_screen;  // It may be GNU screen.
    bool has_colour;
    bool reports_mouse;
} life_terminal;

// Returns false, with errno set, if there is no keyboard to read. Call terminal_close either way.
bool terminal_open(life_terminal *terminal);
void terminal_close(life_terminal *terminal);

// Keys come one at a time and unechoed, and drawing goes to a screen of its own. May be repeated.
void terminal_take(life_terminal *terminal);
void terminal_give_back(life_terminal *terminal);

// Sends SIGINT to this program and the rest of its job, as the terminal does for Ctrl-C when it is not taken.
void terminal_interrupt(const life_terminal *terminal);

// While the mouse is reported, the terminal's own way of selecting text does not work.
void terminal_report_mouse(life_terminal *terminal, bool wanted);

void terminal_size(int *columns, int *rows);

void terminal_write(const char *bytes, size_t length);

#endif  // C_LIFE_PLAYER_TERMINAL_H_
