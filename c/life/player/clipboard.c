#include "life/player/clipboard.h"

#include <stdio.h>
#include <stdlib.h>

// In Base64 this is just under the mebibyte that tmux takes in one sequence.
enum { LONGEST_TEXT = 750000 };

// GNU screen prints the rest of a sequence that is longer than its buffer, which may be 256 bytes.
enum { SCREEN_PIECE = 200 };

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

// GNU screen hands on what is wrapped so, and the terminal behind it sees the pieces joined.
static void send_through_screen(const char *sequence, size_t length) {
    for (size_t at = 0; at < length; at += SCREEN_PIECE) {
        char piece[SCREEN_PIECE + sizeof "\033P\033\\"];
        terminal_write(piece,
                       (size_t)snprintf(piece, sizeof piece, "\033P%.*s\033\\", SCREEN_PIECE, sequence + at));
    }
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
    if (is_whole && terminal->is_screen) {
        send_through_screen(sequence, length);
    } else if (is_whole && !terminal->is_dumb) {
        terminal_write(sequence, length);
    }
    free(sequence);
    return is_whole;
}
