#include "life/player/clipboard.h"

#include <stdio.h>
#include <stdlib.h>

// In Base64 this is just under the mebibyte that tmux takes in one sequence.
enum { LONGEST_TEXT = 750000 };

static const char BASE64[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

typedef struct {
    FILE *stream;
    size_t length;  // Of the text so far.
    unsigned bits;  // The last `spare` of these are yet to be written.
    int spare;
} base64_writer;

static bool encode(void *context, const void *bytes, size_t length) {
    base64_writer *writer = context;
    writer->length += length;
    for (size_t i = 0; writer->length <= LONGEST_TEXT && i < length; i++) {
        writer->bits = writer->bits << 8 | ((const unsigned char *)bytes)[i];
        for (writer->spare += 8; writer->spare >= 6; writer->spare -= 6) {
            fputc(BASE64[writer->bits >> (writer->spare - 6) & 63], writer->stream);
        }
    }
    return writer->length <= LONGEST_TEXT;
}

bool clipboard_set(const life_terminal *terminal, const parlor_universe *pattern) {
    char *sequence = NULL;
    size_t length = 0;
    base64_writer writer = {.stream = open_memstream(&sequence, &length)};
    bool is_whole = writer.stream != NULL;
    if (is_whole) {
        fputs("\033]52;c;", writer.stream);
        is_whole = parlor_universe_write(pattern, "rle", encode, NULL, &writer, NULL) == PARLOR_OK;
        if (writer.spare > 0) {
            fprintf(writer.stream, "%c%s", BASE64[writer.bits << (6 - writer.spare) & 63],
                    writer.spare == 2 ? "==" : "=");
        }
        fputc('\a', writer.stream);
        is_whole = fclose(writer.stream) == 0 && is_whole;
    }
    if (is_whole && !terminal->is_dumb) {
        terminal_write(sequence, length);
    }
    free(sequence);
    return is_whole;
}
