#include "life/player/keys.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "common/signals.h"
#include "life/player/keyboard.h"

// An Escape that nothing follows this soon is the key, and not the start of a sequence.
static const double ESCAPE_SECONDS = 0.025;
// The rest of a sequence that has begun is worth a longer wait: a network may have split it.
static const double SEQUENCE_SECONDS = 0.25;

// A paste that the terminal has not marked ends with this much silence.
static const double PASTE_SECONDS = 0.2;

enum { NO_BYTE = -1, MOST_NUMBERS = 3, LARGEST_NUMBER = 100000, PASTE_BEGINS = 200 };

// The number of a mouse event, as xterm gives it. Shift, Alt and Ctrl add bits, which are ignored.
enum {
    LEFT_BUTTON = 0,
    OLD_RELEASE = 3,
    MODIFIER_BITS = 4 | 8 | 16,
    LEFT_DRAG = 32,
    WHEEL_UP = 64,
    WHEEL_DOWN
};

// Ctrl-Z acts as soon as it is read, as its signal would. One in a paste is only text.
static void take_out_suspend(life_keys *keys) {
    const char opening_mark[] = "\033[200~";
    const size_t mark_length = sizeof opening_mark - 1;
    bool is_pasted = keys->paste.is_arriving;
    size_t kept = 0;
    for (size_t i = 0; i < keys->end; i++) {
        is_pasted = is_pasted ||
                    (i + mark_length <= keys->end && memcmp(keys->bytes + i, opening_mark, mark_length) == 0);
        if (!is_pasted && keys->bytes[i] == keys->terminal->suspend_key) {
            keys->wants_suspend = true;
        } else {
            keys->bytes[kept++] = keys->bytes[i];
        }
    }
    keys->end = kept;
}

bool keys_read(life_keys *keys, double seconds) {
    const size_t waiting = keys->end - keys->start;
    const bool has_input = waiting < KEYS_CAPACITY && !keys->has_hung_up &&
                           signals_sleep(keys->wakeup, keys->terminal->keyboard, seconds);
    if (has_input) {
        memmove(keys->bytes, keys->bytes + keys->start, waiting);
        const ssize_t length = read(keys->terminal->keyboard, keys->bytes + waiting, KEYS_CAPACITY - waiting);
        keys->has_hung_up = length == 0 || (length < 0 && errno != EINTR && errno != EAGAIN);
        paste_expire(&keys->paste);
        keys->start = 0;
        keys->typed_until = 0;
        keys->end = waiting + (length > 0 ? (size_t)length : 0);
        take_out_suspend(keys);
    }
    return keys->end - keys->start > waiting;
}

bool keys_wait(life_keys *keys, double seconds) {
    return keys->start < keys->end || keys_read(keys, seconds);
}

bool keys_repeat(const life_keys *keys, life_key key) {
    return keys->start < keys->end && keys->bytes[keys->start] == key.code;
}

bool keys_have_interrupt(const life_keys *keys) {
    return memchr(keys->bytes + keys->start, KEY_CTRL_C, keys->end - keys->start) != NULL;
}

// They are decoded all the same, or the rest of a paste that has begun would count as keys.
void keys_drop(life_keys *keys) {
    life_key key;
    while (keys_take(keys, false, &key)) {
    }
}

static int peek_byte(life_keys *keys, double seconds) {
    return keys_wait(keys, seconds) ? keys->bytes[keys->start] : NO_BYTE;
}

static int take_byte(life_keys *keys) {
    return keys_wait(keys, SEQUENCE_SECONDS) ? keys->bytes[keys->start++] : NO_BYTE;
}

// Columns and rows come counted from 1.
static life_key mouse(int number, int column, int row, bool is_release) {
    const int event = number & ~MODIFIER_BITS;
    life_key key = {.code = KEY_UNKNOWN, .column = column - 1, .row = row - 1};
    if (event == OLD_RELEASE || (is_release && event == LEFT_BUTTON)) {
        key.code = KEY_RELEASE;
    } else if (event == LEFT_BUTTON || event == LEFT_DRAG) {
        key.code = event == LEFT_BUTTON ? KEY_CLICK : KEY_DRAG;
    } else if (!is_release && (event == WHEEL_UP || event == WHEEL_DOWN)) {
        key.code = KEY_WHEEL;
        key.down = event == WHEEL_DOWN ? 1 : -1;
    }
    return key;
}

// An older terminal gives an event as three bytes, each 32 too high.
static life_key take_old_mouse(life_keys *keys) {
    const int number = take_byte(keys) - ' ';
    const int column = take_byte(keys) - ' ';
    return mouse(number, column, take_byte(keys) - ' ', false);
}

static life_key arrow(int code, bool is_shifted) {
    const life_key key = {.code = code,
                          .right = (code == KEY_RIGHT) - (code == KEY_LEFT),
                          .down = (code == KEY_DOWN) - (code == KEY_UP),
                          .is_shifted = is_shifted};
    return key;
}

// A control character is never part of a sequence, but the next key.
static int take_printable(life_keys *keys) {
    return peek_byte(keys, SEQUENCE_SECONDS) >= ' ' ? take_byte(keys) : NO_BYTE;
}

// The keys that are "ESC [", a number and "~".
static life_key numbered_key(int number) {
    const life_key key = {.code = number == 3   ? KEY_DELETE
                                  : number == 5 ? KEY_PAGE_UP
                                  : number == 6 ? KEY_PAGE_DOWN
                                                : KEY_UNKNOWN};
    return key;
}

// After "ESC [" or "ESC O" come numbers with semicolons between, and then a letter, or rxvt's "$".
static life_key take_sequence(life_keys *keys, int opening) {
    int numbers[MOST_NUMBERS] = {0};
    int count = 0;
    int byte = take_printable(keys);
    const bool is_mouse = byte == '<';
    for (; byte >= ' ' && byte < '@' && byte != '$'; byte = take_printable(keys)) {
        count += byte == ';' && count < MOST_NUMBERS - 1;
        if (byte >= '0' && byte <= '9' && numbers[count] < LARGEST_NUMBER) {
            numbers[count] = 10 * numbers[count] + byte - '0';
        }
    }
    life_key key = {.code = KEY_UNKNOWN};
    if (byte >= 'A' && byte <= 'D') {
        key = arrow(KEY_UP + byte - 'A', numbers[count] > 1);
    } else if (is_mouse && (byte == 'M' || byte == 'm')) {
        key = mouse(numbers[0], numbers[1], numbers[2], byte == 'm');
    } else if (byte == 'M' && opening == 'O') {
        key.code = KEY_ENTER;  // The keypad's.
    } else if (byte == 'M') {
        key = take_old_mouse(keys);
    } else if (byte == '~' && numbers[0] == PASTE_BEGINS) {
        paste_begin(&keys->paste);
    } else if (byte == '~') {
        key = numbered_key(numbers[0]);
    } else if (byte == 'Z') {
        key.code = KEY_BACK_TAB;
    } else if (byte == '[') {
        take_byte(keys);  // The Linux console's F1 to F5 are "ESC [ [" and a letter.
    }
    return key;
}

static life_key take_character(life_keys *keys) {
    const int first = take_byte(keys);
    const size_t length = first >= 0xf0 ? 4 : first >= 0xe0 ? 3 : first >= 0xc0 ? 2 : 1;
    life_key key = {.text = {(char)first}};
    for (size_t i = 1; i < length && (peek_byte(keys, SEQUENCE_SECONDS) & 0xc0) == 0x80; i++) {
        key.text[i] = (char)take_byte(keys);
    }
    const int latin = keyboard_latin_key(key.text);
    key.code = latin == '\r'           ? KEY_ENTER
               : latin == '\b'         ? KEY_BACKSPACE
               : latin == NO_LATIN_KEY ? KEY_LETTER
                                       : latin;
    return key;
}

// Alt sends an Escape before its key. On the Linux console, so does Shift with Tab.
static life_key take_with_alt(life_keys *keys) {
    const int code = take_character(keys).code;
    const life_key key = {.code = code == KEY_BACKSPACE ? KEY_ALT_BACKSPACE
                                  : code == KEY_TAB     ? KEY_BACK_TAB
                                                        : KEY_UNKNOWN};
    return key;
}

static life_key take_typed(life_keys *keys) {
    life_key key = take_character(keys);
    const int next = key.code == KEY_ESCAPE ? peek_byte(keys, ESCAPE_SECONDS) : NO_BYTE;
    if (next == '[' || next == 'O') {
        key = take_sequence(keys, take_byte(keys));
    } else if (next != NO_BYTE && next != KEY_ESCAPE) {
        key = take_with_alt(keys);
    }
    return key;
}

static life_key take_pasted(life_keys *keys) {
    keys->start += paste_take(&keys->paste, keys->bytes + keys->start, keys->end - keys->start);
    const life_key key = {.code = keys->paste.is_arriving ? KEY_UNKNOWN : KEY_PASTE};
    return key;
}

// Whether the text that comes next, up to any control key, was pasted with no marks.
static bool is_at_paste(life_keys *keys, bool wants_text) {
    char text[KEYS_CAPACITY + 1];
    size_t length = 0;
    while (keys->start >= keys->typed_until && keys->start + length < keys->end &&
           (!iscntrl(keys->bytes[keys->start + length]) || isspace(keys->bytes[keys->start + length]))) {
        text[length] = (char)keys->bytes[keys->start + length];
        length++;
    }
    text[length] = '\0';
    // What follows a line of text may be for the board, and is looked at again then.
    keys->typed_until = length > 0 && !wants_text ? keys->start + length : keys->typed_until;
    return length > 0 && paste_is_likely(text, wants_text);
}

static life_key take_unmarked_paste(life_keys *keys) {
    paste_begin(&keys->paste);
    while (keys->paste.is_arriving && keys_wait(keys, PASTE_SECONDS)) {
        take_pasted(keys);
    }
    keys->paste.is_arriving = false;
    const life_key key = {.code = KEY_PASTE};
    return key;
}

bool keys_take(life_keys *keys, bool wants_text, life_key *key) {
    const bool has_one = keys->start < keys->end;
    if (has_one && keys->paste.is_arriving) {
        *key = take_pasted(keys);
    } else if (has_one) {
        *key = is_at_paste(keys, wants_text) ? take_unmarked_paste(keys) : take_typed(keys);
    }
    return has_one;
}
