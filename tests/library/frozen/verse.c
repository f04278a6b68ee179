// Decodes the Yalda Code contest's first example: wchar_t goes in, and UTF-8 comes out.
//
//     cc verse.c $(pkg-config --cflags --libs parlor) -o verse

#include <parlor.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>

int main(void) {
    const wchar_t *letters = L"ایمهنم";
    const char *shuffles = "3 0 2 1 5 4\n0 4 2 3 5 1\n";
    char utf8[64] = "";
    parlor_yalda_text *scrambled = NULL;
    parlor_yalda_text *verse = NULL;
    parlor_yalda_log *log = NULL;
    parlor_error *error = NULL;

    const bool decoded =
        parlor_yalda_text_from_wide(letters, wcslen(letters), &scrambled, &error) == PARLOR_OK &&
        parlor_yalda_log_load(shuffles, strlen(shuffles), false, &log, &error) == PARLOR_OK &&
        parlor_yalda_decode(scrambled, log, &verse, NULL, &error) == PARLOR_OK &&
        parlor_yalda_text_to_utf8(verse, utf8, sizeof utf8, NULL, &error) == PARLOR_OK;
    if (decoded) {
        puts(utf8);
    } else {
        fprintf(stderr, "%s\n", parlor_error_message(error));
    }

    parlor_error_free(error);
    parlor_yalda_log_free(log);
    parlor_yalda_text_free(verse);
    parlor_yalda_text_free(scrambled);
    return decoded ? 0 : 1;
}
