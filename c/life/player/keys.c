#include "life/player/keys.h"

#include <errno.h>
#include <unistd.h>

#include "life/player/signals.h"

// An Escape that nothing follows this soon is the key, and not the start of a sequence.
static const double ESCAPE_SECONDS = 0.025;
// The rest of a sequence that has begun is worth a longer wait: a network may have split it.
static const double SEQUENCE_SECONDS = 0.25;

enum { NO_BYTE = -1, MOST_NUMBERS = 3, LARGEST_NUMBER = 100000 };

bool keys_wait(life_keys *keys, double seconds) {
    if (keys->start == keys->end && !keys->has_hung_up && signals_sleep(keys->keyboard, seconds)) {
        const ssize_t length = read(keys->keyboard, keys->bytes, sizeof keys->bytes);
        keys->has_hung_up = length == 0 || (length < 0 && errno != EINTR && errno != EAGAIN);
        keys->start = 0;
        keys->end = length > 0 ? (size_t)length : 0;
    }
    return keys->start < keys->end;
}

bool keys_repeat(const life_keys *keys, life_key key) {
    return keys->start < keys->end && keys->bytes[keys->start] == key.code;
}

void keys_drop(life_keys *keys) { keys->start = keys->end; }

static int peek_byte(life_keys *keys, double seconds) {
    return keys_wait(keys, seconds) ? keys->bytes[keys->start] : NO_BYTE;
}

static int take_byte(life_keys *keys) {
    return keys_wait(keys, SEQUENCE_SECONDS) ? keys->bytes[keys->start++] : NO_BYTE;
}

// Only a press of the left button counts. Columns and rows come counted from 1.
static life_key click(int button, int column, int row) {
    const life_key key = {
        .code = button == 0 ? KEY_CLICK : KEY_UNKNOWN, .column = column - 1, .row = row - 1};
    return key;
}

// An older terminal gives a click as three bytes, each 32 too high.
static life_key take_old_click(life_keys *keys) {
    const int button = take_byte(keys) - ' ';
    const int column = take_byte(keys) - ' ';
    return click(button, column, take_byte(keys) - ' ');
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
    const bool is_click = byte == '<';
    for (; byte >= ' ' && byte < '@'; byte = take_byte(keys)) {
        count += byte == ';' && count < MOST_NUMBERS - 1;
        if (byte >= '0' && byte <= '9' && numbers[count] < LARGEST_NUMBER) {
            numbers[count] = 10 * numbers[count] + byte - '0';
        }
    }
    life_key key = {.code = KEY_UNKNOWN};
    if (byte >= 'A' && byte <= 'D') {
        key = arrow(KEY_UP + byte - 'A', numbers[1] > 1);
    } else if (byte == 'M') {
        key = is_click ? click(numbers[0], numbers[1], numbers[2]) : take_old_click(keys);
    } else if (byte == 'Z') {
        key.code = KEY_BACK_TAB;
    } else if (byte == '~' && (numbers[0] == 5 || numbers[0] == 6)) {
        key.code = numbers[0] == 5 ? KEY_PAGE_UP : KEY_PAGE_DOWN;
    } else if (byte == '[') {
        take_byte(keys);  // The Linux console's F1 to F5 are "ESC [ [" and a letter.
    }
    return key;
}

bool keys_take(life_keys *keys, life_key *key) {
    if (keys->start == keys->end) {
        return false;
    }
    *key = (life_key){.code = take_byte(keys)};
    if (key->code == KEY_ESCAPE) {
        const int next = peek_byte(keys, ESCAPE_SECONDS);
        if (next == '[' || next == 'O') {
            take_byte(keys);
            *key = take_sequence(keys);
        }
    } else if (key->code == '\r') {
        key->code = KEY_ENTER;
    } else if (key->code == '\b') {
        key->code = KEY_BACKSPACE;
    }
    return true;
}
