#include "life/player/keys.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "common/signals.h"

// An Escape that nothing follows this soon is the key, and not the start of a sequence.
static const double ESCAPE_SECONDS = 0.025;
// The rest of a sequence that has begun is worth a longer wait: a network may have split it.
static const double SEQUENCE_SECONDS = 0.25;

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

bool keys_wait(life_keys *keys, double seconds) {
    if (keys->start == keys->end && !keys->has_hung_up &&
        signals_sleep(keys->wakeup, keys->terminal->keyboard, seconds)) {
        const ssize_t length = read(keys->terminal->keyboard, keys->bytes, sizeof keys->bytes);
        keys->has_hung_up = length == 0 || (length < 0 && errno != EINTR && errno != EAGAIN);
        paste_expire(&keys->paste);
        keys->start = 0;
        keys->end = length > 0 ? (size_t)length : 0;
        take_out_suspend(keys);
    }
    return keys->start < keys->end;
}

bool keys_repeat(const life_keys *keys, life_key key) {
    return keys->start < keys->end && keys->bytes[keys->start] == key.code;
}

// They are decoded all the same, or the rest of a paste that has begun would count as keys.
void keys_drop(life_keys *keys) {
    life_key key;
    while (keys_take(keys, &key)) {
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

// After "ESC [" or "ESC O" come numbers with semicolons between, and then a letter.
static life_key take_sequence(life_keys *keys) {
    int numbers[MOST_NUMBERS] = {0};
    int count = 0;
    int byte = take_byte(keys);
    const bool is_mouse = byte == '<';
    for (; byte >= ' ' && byte < '@'; byte = take_byte(keys)) {
        count += byte == ';' && count < MOST_NUMBERS - 1;
        if (byte >= '0' && byte <= '9' && numbers[count] < LARGEST_NUMBER) {
            numbers[count] = 10 * numbers[count] + byte - '0';
        }
    }
    life_key key = {.code = KEY_UNKNOWN};
    if (byte >= 'A' && byte <= 'D') {
        key = arrow(KEY_UP + byte - 'A', numbers[1] > 1);
    } else if (is_mouse && (byte == 'M' || byte == 'm')) {
        key = mouse(numbers[0], numbers[1], numbers[2], byte == 'm');
    } else if (byte == 'M') {
        key = take_old_mouse(keys);
    } else if (byte == '~' && numbers[0] == PASTE_BEGINS) {
        paste_begin(&keys->paste);
    } else if (byte == 'Z') {
        key.code = KEY_BACK_TAB;
    } else if (byte == '~' && (numbers[0] == 5 || numbers[0] == 6)) {
        key.code = numbers[0] == 5 ? KEY_PAGE_UP : KEY_PAGE_DOWN;
    } else if (byte == '[') {
        take_byte(keys);  // The Linux console's F1 to F5 are "ESC [ [" and a letter.
    }
    return key;
}

static life_key take_typed(life_keys *keys) {
    life_key key = {.code = take_byte(keys)};
    if (key.code == KEY_ESCAPE) {
        const int next = peek_byte(keys, ESCAPE_SECONDS);
        if (next == '[' || next == 'O') {
            take_byte(keys);
            key = take_sequence(keys);
        }
    } else if (key.code == '\r') {
        key.code = KEY_ENTER;
    } else if (key.code == '\b') {
        key.code = KEY_BACKSPACE;
    }
    return key;
}

static life_key take_pasted(life_keys *keys) {
    keys->start += paste_take(&keys->paste, keys->bytes + keys->start, keys->end - keys->start);
    const life_key key = {.code = keys->paste.is_arriving ? KEY_UNKNOWN : KEY_PASTE};
    return key;
}

bool keys_take(life_keys *keys, life_key *key) {
    const bool has_one = keys->start < keys->end;
    if (has_one) {
        *key = keys->paste.is_arriving ? take_pasted(keys) : take_typed(keys);
    }
    return has_one;
}
