#include "cards/list.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/files.h"
#include "common/report.h"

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

bool list_read(card_list *list, int count, char *const *arguments) {
    size_t length = 0;
    parlor_error *error = NULL;
    char *text = joined(count, arguments, &length);
    // An item and the separator after it take at least two bytes.
    list->items = text != NULL ? allocated(length / 2, sizeof *list->items) : NULL;
    const bool done = list->items != NULL && parlor_cards_parse(text, length, list->items, length / 2,
                                                                &list->count, &error) == PARLOR_OK;
    report_error(PROGRAM, NULL, error);
    free(text);
    return done;
}

void print_cards(const int64_t *items, size_t count) {
    for (size_t i = 0; i < count; i++) {
        printf("%s%" PRId64, i > 0 ? " " : "", items[i]);
    }
}

size_t cards_width(const int64_t *items, size_t count) {
    size_t width = 0;
    for (size_t i = 0; i < count; i++) {
        width += (size_t)snprintf(NULL, 0, "%s%" PRId64, i > 0 ? " " : "", items[i]);
    }
    return width;
}
