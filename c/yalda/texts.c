#include "yalda/texts.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/files.h"
#include "common/report.h"
#include "yalda/command.h"

// The library's longest text, at four bytes a character, with a byte order mark and a line end.
enum { LARGEST_FILE = (4 << 24) + 8 };

bool read_file(const char *path, const char *what, whole_file *file) {
    input_file input;
    *file = (whole_file){0};
    prompt_if_typed(PROGRAM, path, what);
    if (input_open(&input, path) == 0) {
        input_read_all(&input, LARGEST_FILE, &file->bytes, &file->length);
    }
    file->name = input.name;
    report_file(PROGRAM, input.name, input.fault, NULL);
    input_close(&input);
    return input.fault == 0;
}

parlor_yalda_text *read_text(const char *typed, const char *path, const char **name) {
    whole_file file = {.name = "--text"};
    parlor_yalda_text *text = NULL;
    parlor_error *error = NULL;
    if (typed != NULL) {
        parlor_yalda_text_load(typed, strlen(typed), &text, &error);
    } else if (read_file(path, "the text", &file)) {
        parlor_yalda_text_load(file.bytes, file.length, &text, &error);
    }
    *name = file.name;
    report_error(PROGRAM, file.name, error);
    free(file.bytes);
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

bool print_line(const parlor_yalda_text *text) {
    return print_text(
        text, isatty(STDOUT_FILENO) ? parlor_yalda_text_to_printable : parlor_yalda_text_to_utf8, "\n");
}
