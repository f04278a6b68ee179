#include <string.h>

#include "check.h"
#include "parlor.h"

typedef struct {
    char bytes[256];
    size_t length;
} sink;

static bool collect(void *context, const void *bytes, size_t length) {
    sink *saved = context;
    const bool fits = saved->length + length < sizeof saved->bytes;
    if (fits) {
        memcpy(saved->bytes + saved->length, bytes, length);
        saved->length += length;
    }
    return fits;
}

static bool cancel(void *context, double done) { return context == NULL && done < 0; }

static bool discard(void *context, const void *bytes, size_t length) {
    return context == NULL || bytes != NULL || length == 0;
}

static void check_round_trip(const parlor_universe *glider) {
    sink zipped = {0};
    sink text = {0};
    parlor_universe *copy = NULL;
    CHECK(parlor_universe_write(glider, "mc.gz", collect, NULL, &zipped, NULL) == PARLOR_OK);
    CHECK(parlor_universe_load(NULL, zipped.bytes, zipped.length, &copy, NULL) == PARLOR_OK);
    CHECK(parlor_universe_write(copy, NULL, collect, NULL, &text, NULL) == PARLOR_OK);
    CHECK(strcmp(text.bytes, "#CXRLE Pos=0,0\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n") == 0);
    parlor_universe_free(copy);
}

static void check_failures(const parlor_universe *glider) {
    const char *sparse = "o30000$30000bo!";
    sink small = {0};
    parlor_universe *large = NULL;
    CHECK(parlor_universe_write(NULL, "rle", collect, NULL, &small, NULL) == PARLOR_ERROR_ARGUMENT);
    CHECK(parlor_universe_write(glider, "rle", NULL, NULL, NULL, NULL) == PARLOR_ERROR_ARGUMENT);
    CHECK(parlor_universe_write(glider, "jpeg", collect, NULL, &small, NULL) == PARLOR_ERROR_ARGUMENT);
    CHECK(parlor_universe_load(NULL, sparse, strlen(sparse), &large, NULL) == PARLOR_OK);
    CHECK(parlor_universe_write(large, "cells", collect, NULL, &small, NULL) == PARLOR_ERROR_IO);
    CHECK(parlor_universe_write(large, "matrix", collect, NULL, &small, NULL) == PARLOR_ERROR_LIMIT);
    CHECK(parlor_universe_write(large, "cells.gz", discard, cancel, NULL, NULL) == PARLOR_ERROR_CANCELLED);
    parlor_universe_free(large);
}

int main(void) {
    const char *rle = "bo$2bo$3o!";
    char note[200];
    parlor_universe *glider = NULL;
    CHECK(parlor_universe_load(NULL, rle, strlen(rle), &glider, NULL) == PARLOR_OK);
    check_round_trip(glider);
    check_failures(glider);
    CHECK(parlor_universe_format_loss(glider, "matrix", note, sizeof note, NULL, NULL) == PARLOR_OK);
    CHECK(strstr(note, "plane") != NULL);
    CHECK(strcmp(parlor_format_of_path("a.b/gun.LIF.gz"), "life106.gz") == 0);
    CHECK(parlor_format_of_path("gun.rle/notes") == NULL && parlor_format_of_path(NULL) == NULL);
    parlor_universe_free(glider);
    return 0;
}
