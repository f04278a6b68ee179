#include "cards/list.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/files.h"
#include "common/report.h"

enum { LARGEST_FILE = 1 << 28 };

void *allocated(size_t count, size_t size) {
    void *memory = calloc(count + 1, size);
    if (memory == NULL) {
        report(PROGRAM, NULL, file_fault(ENOMEM));
    }
    return memory;
}

// The arguments with a space after each, since the shell splits a list such as [27, 28].
static char *joined(int count, char *const *arguments, size_t *length) {
    *length = 0;
    for (int i = 0; i < count; i++) {
        *length += strlen(arguments[i]) + 1;
    }
    char *text = allocated(*length, 1);
    char *end = text;
    for (int i = 0; text != NULL && i < count; i++) {
        end = stpcpy(stpcpy(end, arguments[i]), " ");
    }
    return text;
}

char *read_file(const char *path, const char *what, const char **name, size_t *length) {
    input_file input;
    char *bytes = NULL;
    prompt_if_typed(PROGRAM, path, what);
    if (input_open(&input, path) == 0) {
        input_read_all(&input, LARGEST_FILE, &bytes, length);
    }
    *name = input.name;
    report_file(PROGRAM, input.name, input.fault, NULL);
    input_close(&input);
    return bytes;
}

static size_t filled_lines(const char *text, size_t length) {
    size_t lines = 0;
    bool is_counted = false;
    for (size_t i = 0; i < length; i++) {
        const bool shows = (unsigned char)text[i] > ' ';
        lines += shows && !is_counted;
        is_counted = (shows || is_counted) && text[i] != '\n' && text[i] != '\r';
    }
    return lines;
}

bool list_read(card_list *list, int count, char *const *arguments, bool *has_input) {
    const char *name = NULL;
    char *text = NULL;
    size_t length = 0;
    parlor_error *error = NULL;
    if (count != 1 || !is_standard_stream(arguments[0])) {
        text = joined(count, arguments, &length);
    } else if (*has_input) {
        text = read_file(NULL, "the list", &name, &length);
        *has_input = false;
    } else {
        report(PROGRAM, NULL, "standard input cannot be both lists; give one as an argument");
    }
    // An item and the separator after it take at least two bytes.
    const size_t most = length / 2 + 1;
    list->items = text != NULL ? allocated(most, sizeof *list->items) : NULL;
    const bool done = list->items != NULL &&
                      parlor_cards_parse(text, length, list->items, most, &list->count, &error) == PARLOR_OK;
    const size_t lines = done && name != NULL ? filled_lines(text, length) : 0;
    if (lines > 1 && list->count > lines) {
        report(PROGRAM, name, "all the lines were read as one list; for a hand on each line, use track");
    }
    report_error(PROGRAM, name, error);
    free(text);
    return done;
}

void print_cards(const int64_t *items, size_t count) {
    for (size_t i = 0; i < count; i++) {
        printf("%s%" PRId64, i > 0 ? " " : "", items[i]);
    }
    putchar('\n');
}
