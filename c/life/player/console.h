// The user's side of the game: the terminal with its keys and screen, and what is said or asked there.

#ifndef C_LIFE_PLAYER_CONSOLE_H_
#define C_LIFE_PLAYER_CONSOLE_H_

#include <stdbool.h>

#include "life/player/keys.h"
#include "life/player/page.h"
#include "life/player/question.h"
#include "life/player/screen.h"
#include "life/player/terminal.h"
#include "parlor.h"

enum { LONGEST_MESSAGE = 1024 };

typedef struct {
    char text[LONGEST_MESSAGE];
    double time;        // When it was said.
    bool outlasts_key;  // It tells what the next key has stopped.
} life_message;

typedef struct {
    life_terminal terminal;
    life_keys keys;
    life_screen screen;
    life_message message;
    life_question question;
    life_page page;
    life_key key;     // The one that is being acted on.
    double key_time;  // When the last was, or the game began.
    bool is_over;
} life_console;

// Returns false, after a message on standard error, if there is no terminal. Call console_close either way.
bool console_open(life_console *console, bool unicode);

// From here until console_close, the game has the terminal and catches signals.
void console_take_over(life_console *console);
void console_close(life_console *console);

// Acts on the signals that have come: Ctrl-Z, a resize, or one that ends the game.
void console_handle_signals(life_console *console);

// Whether a page or a question lies over the board, so that the game stands still.
bool console_is_covered(const life_console *console);

// Makes the next of the keys that have been read the one to act on. Returns false if there is none.
bool console_take_key(life_console *console);

void console_redraw(life_console *console);

// Shows a message until the next key, or for some seconds if the game is moving.
void console_say(life_console *console, const char *format, ...);

// Adds a line to the message, unless `text` is empty.
void console_add_line(life_console *console, const char *text);

// Adds to the message an error or note of the library's, with the flag that it advises. It may be NULL.
void console_add_error(life_console *console, const parlor_error *error);

// Adds what the reader guessed about a pattern, a line for each note.
void console_add_notes(life_console *console, const parlor_universe *pattern);

// Says what `*error` does, if there is one, and frees it. Returns whether `status` is success.
bool console_check(life_console *console, parlor_status status, parlor_error **error);

#endif  // C_LIFE_PLAYER_CONSOLE_H_
