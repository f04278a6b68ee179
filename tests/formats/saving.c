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

static bool cancel(void *context, double done) {
    (void)context;
    (void)done;
    return false;
}

static bool discard(void *context, const void *bytes, size_t length) {
    (void)context;
    return bytes != NULL || length == 0;
}

static void check_round_trip(const parlor_universe *glider) {
    sink zipped = {0};
    sink text = {0};
    parlor_universe *copy = NULL;
    REQUIRE(parlor_universe_write(glider, "mc.gz", collect, NULL, &zipped, NULL) == PARLOR_OK);
    REQUIRE(parlor_universe_load(NULL, zipped.bytes, zipped.length, &copy, NULL) == PARLOR_OK);
    REQUIRE(parlor_universe_write(copy, NULL, collect, NULL, &text, NULL) == PARLOR_OK);
    REQUIRE(strcmp(text.bytes, "#CXRLE Pos=0,0\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n") == 0);
    parlor_universe_free(copy);
}

static void check_failures(const parlor_universe *glider) {
    const char *sparse = "o30000$30000bo!";
    sink small = {0};
    parlor_universe *large = NULL;
    REQUIRE(parlor_universe_write(NULL, "rle", collect, NULL, &small, NULL) == PARLOR_ERROR_ARGUMENT);
    REQUIRE(parlor_universe_write(glider, "rle", NULL, NULL, NULL, NULL) == PARLOR_ERROR_ARGUMENT);
    REQUIRE(parlor_universe_write(glider, "jpeg", collect, NULL, &small, NULL) == PARLOR_ERROR_ARGUMENT);
    REQUIRE(parlor_universe_load(NULL, sparse, strlen(sparse), &large, NULL) == PARLOR_OK);
    REQUIRE(parlor_universe_write(large, "cells", collect, NULL, &small, NULL) == PARLOR_ERROR_IO);
    REQUIRE(parlor_universe_write(large, "matrix", collect, NULL, &small, NULL) == PARLOR_ERROR_LIMIT);
    REQUIRE(parlor_universe_write(large, "cells.gz", discard, cancel, NULL, NULL) == PARLOR_ERROR_CANCELLED);
    parlor_universe_free(large);
}

static void check_description(parlor_universe *glider) {
    sink text = {0};
    char fact[40];
    char note[300];
    REQUIRE(parlor_universe_set_description(glider, PARLOR_FACT_NAME, "A\nglider", NULL) == PARLOR_OK);
    REQUIRE(parlor_universe_set_description(glider, PARLOR_FACT_AUTHOR, "Guy", NULL) == PARLOR_OK);
    REQUIRE(parlor_universe_set_description(glider, PARLOR_FACT_COMMENTS, "one\n\033two", NULL) == PARLOR_OK);
    REQUIRE(parlor_universe_set_description(glider, PARLOR_FACT_RULE, "B2/S", NULL) == PARLOR_ERROR_ARGUMENT);
    REQUIRE(parlor_universe_write(glider, "rle", collect, NULL, &text, NULL) == PARLOR_OK);
    REQUIRE(strstr(text.bytes, "\n#N A glider\n#O Guy\n#C one\n#C  two\nx = 3") != NULL);
    REQUIRE(parlor_universe_describe(glider, PARLOR_FACT_COMMENTS, fact, sizeof fact, NULL, NULL) ==
            PARLOR_OK);
    REQUIRE(strcmp(fact, "one\n two\n") == 0);
    REQUIRE(parlor_universe_format_loss(glider, "matrix", note, sizeof note, NULL, NULL) == PARLOR_OK);
    REQUIRE(strstr(note, "author and comments") != NULL);
    REQUIRE(parlor_universe_set_description(glider, PARLOR_FACT_AUTHOR, "", NULL) == PARLOR_OK);
    REQUIRE(parlor_universe_describe(glider, PARLOR_FACT_AUTHOR, fact, sizeof fact, NULL, NULL) == PARLOR_OK);
    REQUIRE(fact[0] == '\0');
}

int main(void) {
    const char *rle = "bo$2bo$3o!";
    char note[200];
    parlor_universe *glider = NULL;
    REQUIRE(parlor_universe_load(NULL, rle, strlen(rle), &glider, NULL) == PARLOR_OK);
    check_round_trip(glider);
    check_failures(glider);
    check_description(glider);
    REQUIRE(strcmp(parlor_universe_format_for(glider, "later.txt.gz"), "rle.gz") == 0);
    REQUIRE(strcmp(parlor_universe_format_for(glider, "later.mc"), "mc") == 0);
    REQUIRE(parlor_universe_format_loss(glider, "matrix", note, sizeof note, NULL, NULL) == PARLOR_OK);
    REQUIRE(strstr(note, "plane") != NULL);
    REQUIRE(strcmp(parlor_format_of_path("a.b/gun.LIF.gz"), "life106.gz") == 0);
    REQUIRE(parlor_format_of_path("gun.rle/notes") == NULL && parlor_format_of_path(NULL) == NULL);
    parlor_universe_free(glider);
    return 0;
}
