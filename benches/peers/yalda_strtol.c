// The peer of `yalda decode LOG FILE`: a plain strtol loop. It streams the log and composes the shuffles as
// yalda does, but trusts its input, and checks only that an index is in range.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_BYTES = 4096 };

// Finds where each character of `text` starts, and where the last ends. Returns how many there are.
static long split(const char *text, long *starts) {
    const long bytes = (long)strcspn(text, "\n");
    long length = 0;
    for (long at = 0; at < bytes; at++) {
        if ((text[at] & 0xc0) != 0x80) {
            starts[length++] = at;
        }
    }
    starts[length] = bytes;
    return length;
}

// Sets `places[i]` to where the verse's character `i` is after every shuffle.
static void follow(FILE *log, long length, long *places) {
    long origins[2][MOST_BYTES] = {{0}};
    char line[8 * MOST_BYTES];
    int old = 0;
    for (long k = 0; k < length; k++) {
        origins[old][k] = k;
    }
    while (fgets(line, sizeof line, log) != NULL) {
        char *at = line;
        for (long k = 0; k < length; k++) {
            const long index = strtol(at, &at, 10);
            origins[!old][k] = origins[old][index >= 0 && index < length ? index : 0];
        }
        old = !old;
    }
    for (long k = 0; k < length; k++) {
        places[origins[old][k]] = k;
    }
}

int main(int argc, char **argv) {
    char text[MOST_BYTES];
    long starts[MOST_BYTES];
    long places[MOST_BYTES] = {0};
    FILE *log = argc == 3 ? fopen(argv[1], "r") : NULL;
    FILE *file = argc == 3 ? fopen(argv[2], "r") : NULL;
    if (log == NULL || file == NULL || fgets(text, sizeof text, file) == NULL) {
        fputs("usage: yalda_strtol LOG FILE\n", stderr);
        return EXIT_FAILURE;
    }
    const long length = split(text, starts);
    follow(log, length, places);
    for (long i = 0; i < length; i++) {
        fwrite(text + starts[places[i]], 1, (size_t)(starts[places[i] + 1] - starts[places[i]]), stdout);
    }
    putchar('\n');
    fclose(file);
    fclose(log);
    return EXIT_SUCCESS;
}
