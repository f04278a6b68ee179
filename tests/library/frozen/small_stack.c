// A tree of a thousand levels, on a thread with the least stack that a C library gives by default.

#include "small_stack.h"

#include <string.h>

#include "check.h"
#include "parlor.h"

static const char GLIDER[] = "x = 3, y = 3\nbo$2bo$3o!";

typedef struct {
    char bytes[1 << 18];
    size_t length;
} saved_file;

static bool keep(void *context, const void *bytes, size_t length) {
    saved_file *file = context;
    REQUIRE(length <= sizeof file->bytes - file->length);
    memcpy(file->bytes + file->length, bytes, length);
    file->length += length;
    return true;
}

// A block at the origin, and a glider that has flown for 2^1000 generations.
static parlor_universe *far_apart(void) {
    parlor_universe *universe = NULL;
    OK(parlor_universe_load(NULL, GLIDER, strlen(GLIDER), &universe, NULL));
    OK(parlor_universe_step_text(universe, "2^1000", NULL, NULL, NULL));
    OK(parlor_universe_set_cells(universe, (const int64_t[]){0, 0, 1, 0, 0, 1, 1, 1}, 8, 1, NULL));
    return universe;
}

static parlor_universe *saved_and_read(const parlor_universe *universe, saved_file *file) {
    parlor_universe *read = NULL;
    file->length = 0;
    OK(parlor_universe_write(universe, "mc.gz", keep, NULL, file, NULL));
    OK(parlor_universe_load(NULL, file->bytes, file->length, &read, NULL));
    return read;
}

static void look_at(const parlor_universe *universe, saved_file *file) {
    uint8_t shades[16 * 16];
    parlor_view *view = NULL;
    parlor_report *report = NULL;
    OK(parlor_view_new(universe, 16, 16, &view, NULL));
    OK(parlor_view_draw(view, universe, shades, NULL, sizeof shades, NULL));
    parlor_view_free(view);
    file->length = 0;
    OK(parlor_universe_write_png(universe, NULL, keep, NULL, file, NULL));
    OK(parlor_universe_write_gif(universe, NULL, "2", keep, NULL, file, NULL));
    REQUIRE(parlor_universe_census(universe, 8, NULL, NULL, &report, NULL) == PARLOR_ERROR_OVERFLOW);
}

static void *work(void *file) {
    parlor_universe *first = far_apart();
    parlor_universe *second = saved_and_read(first, file);
    parlor_history *history = NULL;
    parlor_likeness likeness = PARLOR_LIKENESS_DIFFERENT;
    uint64_t population = 0;
    OK(parlor_universe_step(first, 101, NULL, NULL, NULL));
    OK(parlor_universe_step(second, 101, NULL, NULL, NULL));
    OK(parlor_universe_transform(second, PARLOR_SYMMETRY_ROTATE_180, NULL));
    OK(parlor_universe_compare(first, second, &likeness, NULL));
    OK(parlor_universe_paste(first, second, -9, 3, PARLOR_PASTE_XOR, NULL));
    OK(parlor_universe_population(first, &population, NULL));
    REQUIRE(likeness == PARLOR_LIKENESS_TURNED && population == 18);
    look_at(first, file);
    OK(parlor_history_new(first, &history, NULL));
    OK(parlor_history_step(history, 9, NULL, NULL, NULL));
    OK(parlor_history_step(history, -4, NULL, NULL, NULL));
    parlor_history_free(history);
    parlor_universe_free(second);
    parlor_universe_free(first);
    return NULL;
}

int main(void) {
    static saved_file file;
    return on_a_small_stack(work, &file);
}
