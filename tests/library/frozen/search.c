// Finding patterns, and building with them.

#include <string.h>

#include "check.h"
#include "parlor.h"

typedef struct {
    char bytes[1 << 16];
    size_t length;
    size_t taken;
} memory_file;

static bool keep(void *context, const void *bytes, size_t length) {
    memory_file *file = context;
    REQUIRE(length <= sizeof file->bytes - file->length);
    memcpy(file->bytes + file->length, bytes, length);
    file->length += length;
    return true;
}

static bool give(void *context, void *buffer, size_t capacity, size_t *length) {
    memory_file *file = context;
    *length = file->length - file->taken < capacity ? file->length - file->taken : capacity;
    memcpy(buffer, file->bytes + file->taken, *length);
    file->taken += *length;
    return true;
}

static parlor_universe *named(const char *name) {
    parlor_universe *universe = NULL;
    OK(parlor_universe_from_name(NULL, name, &universe, NULL));
    return universe;
}

// It frees the universe.
static uint64_t take_population(parlor_universe *universe) {
    uint64_t population = 0;
    OK(parlor_universe_population(universe, &population, NULL));
    parlor_universe_free(universe);
    return population;
}

static parlor_search *for_ships_in(const char *box) {
    parlor_search *search = NULL;
    OK(parlor_search_new(NULL, "spaceship", NULL, &search, NULL));
    OK(parlor_search_set(search, "velocity", "c/4d", NULL));
    OK(parlor_search_set(search, "box", box, NULL));
    return search;
}

static void a_saved_search_finds_the_glider_and_a_smaller_box_has_none(void) {
    memory_file file = {.length = 0};
    parlor_search *planned = for_ships_in("4x4");
    parlor_search *search = NULL;
    parlor_universe *found = NULL;
    OK(parlor_search_write(planned, "json", keep, &file, NULL));
    OK(parlor_search_read(NULL, planned, give, &file, &search, NULL));
    OK(parlor_search_next(search, NULL, NULL, &found, NULL));
    REQUIRE(take_population(found) == 5);
    parlor_search_free(search);
    parlor_search_free(planned);

    search = for_ships_in("2x2");
    OK(parlor_search_next(search, NULL, NULL, &found, NULL));
    REQUIRE(found == NULL);
    parlor_search_free(search);
}

static bool count_piece(void *count, const parlor_universe *piece) {
    *(int *)count += piece != NULL;
    return true;
}

static void patterns_are_rewound_outlined_and_replaced(void) {
    parlor_universe *blinker = named("blinker");
    parlor_universe *block = named("block");
    parlor_universe *pulsar = named("pulsar");
    parlor_universe *made = NULL;
    uint64_t hashes[2] = {0, 1};
    int pieces = 0;
    OK(parlor_universe_envelope(blinker, 1, NULL, NULL, &made, NULL));
    REQUIRE(take_population(made) == 5);
    OK(parlor_universe_convolve(blinker, block, NULL, NULL, &made, NULL));
    REQUIRE(take_population(made) == 8);
    OK(parlor_universe_replace(blinker, blinker, NULL, true, true, block, NULL, NULL, &made, NULL));
    REQUIRE(take_population(made) == 4);
    OK(parlor_universe_components(pulsar, 2, count_piece, &pieces, NULL));
    REQUIRE(pieces == 1);
    OK(parlor_universe_canonical_hash(blinker, &hashes[0], NULL));
    OK(parlor_universe_rewind(blinker, 1, NULL, NULL, NULL));
    OK(parlor_universe_canonical_hash(blinker, &hashes[1], NULL));
    REQUIRE(hashes[0] == hashes[1]);
    parlor_universe_free(blinker);
    parlor_universe_free(block);
    parlor_universe_free(pulsar);
}

int main(void) {
    a_saved_search_finds_the_glider_and_a_smaller_box_has_none();
    patterns_are_rewound_outlined_and_replaced();
    return 0;
}
