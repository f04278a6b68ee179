#include "common/text.h"

#include <string.h>
#include <strings.h>

// Control characters, line separators, and what changes the direction of the text around it. The joiners
// are part of Persian spelling, and stay.
static const int32_t CONTROLS[][2] = {{0, 0x1f},        {0x7f, 0x9f},     {0x61c, 0x61c},
                                      {0x200e, 0x200f}, {0x2028, 0x202e}, {0x2066, 0x206f}};

// The least character that takes each number of bytes.
static const int32_t LEAST[] = {0, 0, 0x80, 0x800, 0x10000};

size_t text_decode(const char *text, int32_t *character) {
    const unsigned char first = (unsigned char)text[0];
    const size_t length = first >= 0xf0 ? 4 : first >= 0xe0 ? 3 : first >= 0xc0 ? 2 : 1;
    int32_t code = length == 1 ? first : first & (0xff >> length);
    size_t taken = 1;
    while (taken < length && (text[taken] & 0xc0) == 0x80) {
        code = code << 6 | (text[taken++] & 0x3f);
    }
    const bool is_valid = (first & 0xc0) != 0x80 && taken == length && code >= LEAST[length] &&
                          code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
    *character = is_valid ? code : NOT_UTF8;
    return is_valid ? length : 1;
}

static bool is_control(int32_t character) {
    bool is_among = false;
    for (size_t i = 0; i < sizeof CONTROLS / sizeof CONTROLS[0]; i++) {
        is_among = is_among || (character >= CONTROLS[i][0] && character <= CONTROLS[i][1]);
    }
    return is_among;
}

void print_escaped(FILE *stream, const char *text) {
    // Standard error is not buffered, so what needs no escape goes out in one piece.
    const char *plain = text;
    while (*text != '\0') {
        int32_t character = 0;
        const size_t length = text_decode(text, &character);
        if (character == NOT_UTF8 || is_control(character)) {
            fwrite(plain, 1, (size_t)(text - plain), stream);
            fprintf(stream, character == NOT_UTF8 ? "\\x%02x" : "\\u{%x}",
                    character == NOT_UTF8 ? (unsigned char)*text : (unsigned)character);
            plain = text + length;
        }
        text += length;
    }
    fputs(plain, stream);
}

bool text_ends_with(const char *text, const char *ending) {
    return strlen(text) >= strlen(ending) && strcasecmp(text + strlen(text) - strlen(ending), ending) == 0;
}

bool has_extension(const char *name, const char *extension) {
    return name != NULL && text_ends_with(name, extension);
}
