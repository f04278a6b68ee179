#include "yalda/texts.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/files.h"
#include "common/report.h"
#include "yalda/command.h"

// The library's longest text, at four bytes a character, with a byte order mark and a line end.
enum { LARGEST_FILE = (4 << 24) + 8 };

parlor_yalda_text *read_text(const char *typed, const char *path, const char **name) {
    parlor_yalda_text *text = NULL;
    parlor_error *error = NULL;
    if (typed != NULL) {
        *name = "--text";
        parlor_yalda_text_load(typed, strlen(typed), &text, &error);
        report_error(PROGRAM, *name, error);
    } else {
        input_file input;
        char *bytes = NULL;
        size_t length = 0;
        prompt_if_typed(PROGRAM, path, "the text");
        if (input_open(&input, path) == 0 && input_read_all(&input, LARGEST_FILE, &bytes, &length) == 0) {
            parlor_yalda_text_load(bytes, length, &text, &error);
        }
        *name = input.name;
        report_file(PROGRAM, input.name, input.fault, error);
        free(bytes);
        input_close(&input);
    }
    return text;
}

bool print_text(const parlor_yalda_text *text, text_form *form, const char *end) {
    size_t needed = 0;
    char *bytes = form(text, NULL, 0, &needed, NULL) == PARLOR_OK ? malloc(needed) : NULL;
    const bool done = bytes != NULL && form(text, bytes, needed, NULL, NULL) == PARLOR_OK;
    if (done) {
        fwrite(bytes, 1, needed - 1, stdout);
        fputs(end, stdout);
    } else {
        report(PROGRAM, NULL, file_fault(ENOMEM));
    }
    free(bytes);
    return done;
}
