#include "life/player/paste.h"

#include <stdlib.h>

#include "common/progress.h"

static const char CLOSING_MARK[] = "\033[201~";
static const double LONGEST_SILENCE = 5;

enum { MARK_LENGTH = sizeof CLOSING_MARK - 1, FIRST_CAPACITY = 4096, LONGEST_PASTE = 64 << 20 };

void paste_begin(life_paste *paste) {
    paste_free(paste);
    *paste = (life_paste){.is_arriving = true, .last_read = seconds_now()};
}

static void append(life_paste *paste, char byte) {
    if (!paste->is_cut && paste->length == paste->capacity) {
        const size_t capacity = paste->capacity == 0 ? FIRST_CAPACITY : 2 * paste->capacity;
        char *larger = capacity <= LONGEST_PASTE ? realloc(paste->text, capacity) : NULL;
        paste->is_cut = larger == NULL;
        if (larger != NULL) {
            paste->text = larger;
            paste->capacity = capacity;
        }
    }
    if (!paste->is_cut) {
        paste->text[paste->length++] = byte;
    }
}

size_t paste_take(life_paste *paste, const unsigned char *bytes, size_t length) {
    size_t taken = 0;
    while (paste->is_arriving && taken < length) {
        const char byte = (char)bytes[taken++];
        append(paste, byte);
        paste->matched = byte == CLOSING_MARK[paste->matched] ? paste->matched + 1 : byte == CLOSING_MARK[0];
        paste->is_arriving = paste->matched < MARK_LENGTH;
    }
    if (!paste->is_arriving && !paste->is_cut) {
        paste->length -= MARK_LENGTH;
    }
    paste->last_read = seconds_now();
    return taken;
}

void paste_expire(life_paste *paste) {
    paste->is_arriving = paste->is_arriving && seconds_now() - paste->last_read < LONGEST_SILENCE;
}

void paste_free(life_paste *paste) { free(paste->text); }
