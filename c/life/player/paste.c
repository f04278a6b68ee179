#include "life/player/paste.h"

#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/progress.h"

static const char CLOSING_MARK[] = "\033[201~";
static const double LONGEST_SILENCE = 5;

enum {
    MARK_LENGTH = sizeof CLOSING_MARK - 1,
    LONGEST_LINE = 256,
    FIRST_CAPACITY = 4096,
    LONGEST_PASTE = 64 << 20
};

// clang-format off
#define GRID_ROW "[ \t]*[.*oOxX0-9[_-][].,;*oOxX0-9[_ \t-]+"

// A comment or a header; a body of RLE; an apgcode; two rows of a grid or a list.
static const char PATTERN[] =
    "(^|[\r\n])[ \t]*([#!{\"]|\\[M2\\]|@[A-Z]{4}|x ?=)| = |[$]|[0-9boA-X]![ \r\n]*$|^x[spq][0-9]+_|"
    "(^|[\r\n])" GRID_ROW "[\r\n]+" GRID_ROW "([\r\n]|$)";
// A word with a capital; an address; three English words, or five of any language.
static const char PROSE[] =
    "^[A-Z][a-z]{2}|://|(^|[[:space:]])(([A-Za-z]{2,}|a|I)[,.:;]? ){2}[A-Za-z]{2}|([^[:space:]]{2,} ){5}";
// A line that begins with the key for a name or a description, whose prompt takes the rest harmlessly.
static const char PROMPTED[] = "^[e ]*([nl]|d[nac]|[a-z][A-Z])";
// clang-format on

static bool matches(const char *text, const char *expression) {
    regex_t compiled;
    bool is_match = false;
    if (regcomp(&compiled, expression, REG_EXTENDED | REG_NOSUB) == 0) {
        is_match = regexec(&compiled, text, 0, NULL, 0) == 0;
        regfree(&compiled);
    }
    return is_match;
}

static bool has_prose(const char *text) {
    bool is_prose = false;
    while (*text != '\0' && !is_prose) {
        char line[LONGEST_LINE];
        const size_t length = strcspn(text, "\r\n");
        snprintf(line, sizeof line, "%.*s", (int)length, text);
        is_prose = matches(line, PROSE) && !matches(line, PROMPTED);
        text += length + strspn(text + length, "\r\n");
    }
    return is_prose;
}

bool paste_is_likely(const char *text, bool wants_text) {
    const char *rest = text + strcspn(text, "\r\n");
    const bool has_second_line = rest[strspn(rest, "\r\n")] != '\0';
    return wants_text        ? has_second_line && matches(text, PATTERN)
           : text[1] == '\0' ? text[0] == '#' || text[0] == '!'
                             : matches(text, PATTERN) || has_prose(text);
}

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
