// Work that is shared out, with no MPI: a torus in two bands, and a search in two tallies.

#include <string.h>

#include "check.h"
#include "parlor.h"

enum { BANDS = 2, ROOM = 1 << 16 };

typedef struct {
    size_t length;
    size_t at;
    char bytes[ROOM];
} memory_file;

static bool file_seek(void *context, uint64_t offset) {
    ((memory_file *)context)->at = (size_t)offset;
    return offset < ROOM;
}

static bool file_write(void *context, const void *bytes, size_t length) {
    memory_file *file = context;
    REQUIRE(file->at + length < ROOM);
    memcpy(file->bytes + file->at, bytes, length);
    file->at += length;
    file->length = file->at > file->length ? file->at : file->length;
    return true;
}

static bool file_read(void *context, void *buffer, size_t capacity, size_t *length) {
    memory_file *file = context;
    *length = file->length - file->at < capacity ? file->length - file->at : capacity;
    memcpy(buffer, file->bytes + file->at, *length);
    file->at += *length;
    return true;
}

// Each of two bands has the other both above it and below it.
static void step(parlor_band *bands[BANDS], uint64_t generations) {
    uint8_t edges[BANDS][4096];
    uint8_t halos[4096];
    size_t size = 0;
    for (int i = 0; i < BANDS; i++) {
        OK(parlor_band_copy_edges(bands[i], edges[i], sizeof edges[i], &size, NULL));
    }
    for (int i = 0; i < BANDS; i++) {
        memcpy(halos, edges[1 - i] + size / 2, size / 2);
        memcpy(halos + size / 2, edges[1 - i], size / 2);
        OK(parlor_band_step_inside(bands[i], generations, NULL, NULL, NULL));
        OK(parlor_band_step_edges(bands[i], halos, size, NULL));
    }
}

static void require_same(const parlor_band *top, memory_file *other_rows, const parlor_universe *expected) {
    parlor_universe *gathered = NULL;
    parlor_likeness likeness = PARLOR_LIKENESS_DIFFERENT;
    other_rows->at = 0;
    OK(parlor_band_gather(top, file_read, other_rows, &gathered, NULL));
    OK(parlor_universe_compare(gathered, expected, &likeness, NULL));
    REQUIRE(likeness == PARLOR_LIKENESS_SAME);
    parlor_universe_free(gathered);
}

static void two_bands_and_their_checkpoint_are_the_torus(void) {
    static memory_file rows, checkpoint;
    parlor_universe *whole = NULL;
    parlor_band *bands[BANDS] = {NULL, NULL};
    parlor_band *resumed = NULL;
    for (size_t i = 0; i < BANDS; i++) {
        OK(parlor_band_from_seed(NULL, i, BANDS, 7, 0.4, &bands[i], NULL));
    }
    const uint64_t depth = parlor_band_halo_depth(bands[0]);
    step(bands, depth);
    step(bands, 1);
    OK(parlor_universe_new(NULL, &whole, NULL));
    OK(parlor_universe_randomize(whole, 7, 0.4, NULL));
    OK(parlor_universe_step(whole, depth + 1, NULL, NULL, NULL));
    OK(parlor_band_write_rows(bands[1], file_write, &rows, NULL));
    require_same(bands[0], &rows, whole);
    for (int i = BANDS - 1; i >= 0; i--) {
        OK(parlor_band_write_checkpoint(bands[i], "seven", file_seek, file_write, &checkpoint, NULL));
        parlor_band_free(bands[i]);
    }
    REQUIRE(parlor_band_read_checkpoint(NULL, 0, 1, "eight", file_seek, file_read, &checkpoint, &resumed,
                                        NULL) == PARLOR_ERROR_INPUT);
    OK(parlor_band_read_checkpoint(NULL, 0, 1, "seven", file_seek, file_read, &checkpoint, &resumed, NULL));
    rows.length = 0;
    require_same(resumed, &rows, whole);
    parlor_band_free(resumed);
    parlor_universe_free(whole);
}

static void a_part_of_a_search_comes_back_through_a_file(void) {
    static memory_file file;
    parlor_tally *search = NULL;
    parlor_tally *part = NULL;
    parlor_report *census = NULL;
    OK(parlor_tally_from_root(NULL, "k_demo", "C1", 20, 0, 0, &search, NULL));
    OK(parlor_tally_part(search, 5, 10, &part, NULL));
    OK(parlor_tally_run(part, NULL, NULL, NULL));
    OK(parlor_tally_write(part, file_write, &file, NULL));
    parlor_tally_free(part);
    file.at = 0;
    OK(parlor_tally_read(NULL, file_read, &file, &part, NULL));
    OK(parlor_tally_merge(search, part, NULL));
    REQUIRE(parlor_tally_soup_count(search) == 10 && parlor_tally_soups_left(search) == 10);
    OK(parlor_tally_run(search, NULL, NULL, NULL));
    OK(parlor_tally_census(search, &census, NULL));
    REQUIRE(strstr(parlor_report_text(census), "130 xs4_33 k_demo0 block\n") != NULL);
    parlor_report_free(census);
    parlor_tally_free(part);
    parlor_tally_free(search);
}

int main(void) {
    two_bands_and_their_checkpoint_are_the_torus();
    a_part_of_a_search_comes_back_through_a_file();
    return 0;
}
