// Turning the bytes that a terminal sends into keys, mouse events and pasted text.

#ifndef C_LIFE_PLAYER_KEYS_H_
#define C_LIFE_PLAYER_KEYS_H_

#include <stdbool.h>
#include <stddef.h>

#include "life/player/paste.h"
#include "life/player/terminal.h"

// A key's code is its ASCII character, or the one in its place on a Latin keyboard, or one of these.
enum {
    KEY_TAB = '\t',
    KEY_ENTER = '\n',
    KEY_CTRL_L = 12,
    KEY_CTRL_R = 18,
    KEY_CTRL_U = 21,
    KEY_CTRL_V = 22,
    KEY_CTRL_W = 23,
    KEY_CTRL_Y = 25,
    KEY_ESCAPE = 27,
    KEY_BACKSPACE = 127,
    KEY_LETTER,  // Of no layout that is known.
    KEY_UP = 256,
    KEY_DOWN,
    KEY_RIGHT,
    KEY_LEFT,
    KEY_PAGE_UP,
    KEY_PAGE_DOWN,
    KEY_BACK_TAB,
    KEY_DELETE,
    KEY_ALT_BACKSPACE,
    // From here on, nothing was typed. The first three are of the mouse's left button.
    KEY_CLICK,
    KEY_DRAG,
    KEY_RELEASE,
    KEY_WHEEL,
    KEY_PASTE,
    KEY_UNKNOWN,
};

typedef struct {
    int code;
    char text[5];     // The character that was typed, if any.
    int right, down;  // The direction of an arrow or the wheel, each -1, 0 or 1.
    bool is_shifted;  // An arrow was pressed with Shift, Ctrl or Alt.
    int column, row;  // Where the mouse is, from 0.
} life_key;

enum { KEYS_CAPACITY = 4096 };

typedef struct {
    const life_terminal *terminal;
    int wakeup;  // From signals_open_wakeup.
    bool has_hung_up;
    bool wants_suspend;  // Ctrl-Z has been read. It is never taken as a key, so it cancels nothing.
    unsigned char bytes[KEYS_CAPACITY];  // Those from `start` to `end` have been read and not yet taken.
    size_t start, end;
    size_t typed_until;  // The bytes before this are known to be no paste.
    life_paste paste;    // The text of the last KEY_PASTE.
} life_keys;

// Waits, as signals_sleep does, for more bytes than have been read. Returns whether any came.
bool keys_read(life_keys *keys, double seconds);

// Waits, as signals_sleep does, until there is a key to take. Returns whether there is.
bool keys_wait(life_keys *keys, double seconds);

// Whether `key`, just taken, has already been pressed again.
bool keys_repeat(const life_keys *keys, life_key key);

// Forgets the keys that have been read.
void keys_drop(life_keys *keys);

// Whether Ctrl-C is among the keys that have been read.
bool keys_have_interrupt(const life_keys *keys);

// Takes the next key of those that have been read. Returns false if there is none. `wants_text` is as for
// paste_is_likely.
bool keys_take(life_keys *keys, bool wants_text, life_key *key);

#endif  // C_LIFE_PLAYER_KEYS_H_
