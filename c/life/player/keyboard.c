#include "life/player/keyboard.h"

#include <ctype.h>
#include <stdint.h>
#include <string.h>

#include "common/text.h"

// Each character on the left takes two bytes, and stands for the one in its place on the right.
static const char *const ROWS[][2] = {
    {"йцукенгшщзхъфывапролджэячсмитьбюії", "qwertyuiop[]asdfghjkl;'zxcvbnm,.s]"},
    {"ЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭЯЧСМИТЬБЮІЇ", "qwertyuiop[]asdfghjkl;'zxcvbnm,.s]"},
    {"ضصثقفغعهخحجچشسیبلاتنمکگظطزرذدپو", "qwertyuiop[]asdfghjkl;'zxcvbnm,"},
    {"يكئ؟٪", "d;m?%"},
    {"۰۱۲۳۴۵۶۷۸۹", "0123456789"},
    {"٠١٢٣٤٥٦٧٨٩", "0123456789"},
};

int keyboard_latin_key(const char *text) {
    int key = (unsigned char)text[0] < 0x80 ? text[0] : NO_LATIN_KEY;
    for (size_t row = 0; row < sizeof ROWS / sizeof ROWS[0]; row++) {
        for (size_t i = 0; ROWS[row][1][i] != '\0'; i++) {
            key = strncmp(text, ROWS[row][0] + 2 * i, 2) == 0 ? ROWS[row][1][i] : key;
        }
    }
    return key;
}

void keyboard_make_digits_latin(char *text) {
    for (; *text != '\0'; text++) {
        int32_t character = 0;
        const size_t length = text_decode(text, &character);
        const int key = keyboard_latin_key(text);
        if (key != NO_LATIN_KEY && isdigit(key)) {
            *text = (char)key;
            memmove(text + 1, text + length, strlen(text + length) + 1);
        }
    }
}
