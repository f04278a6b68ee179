// Tries every collision of two gliders, and counts what they leave.
//
//     cc collisions.c $(pkg-config --cflags --libs parlor) -o collisions

#include <inttypes.h>
#include <parlor.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    // The gap closes by two cells in a period, so two distances and four phases give every timing.
    NEAREST = 12,
    TIMINGS = 8,
    FIRST_LANE = -8,
    LANES = 33,
    TRIES = 2 * TIMINGS * LANES,
    // By this generation, two gliders have met or have passed each other.
    PASSED = 48,
    OUTCOME_SIZE = 160,
};

// Each collision once, as it is in the last generation before the gliders affect each other.
typedef struct {
    parlor_universe *glider;
    parlor_universe *collisions[TRIES];
    char outcomes[TRIES][OUTCOME_SIZE];
    size_t count;
    parlor_error *error;
} search;

// Makes `*out`: `one` and `other` together, so many generations on.
static bool run_together(const parlor_universe *one, const parlor_universe *other, uint64_t generations,
                         parlor_universe **out, parlor_error **error) {
    return parlor_universe_clone(one, out, error) == PARLOR_OK &&
           parlor_universe_paste(*out, other, 0, 0, PARLOR_PASTE_OR, error) == PARLOR_OK &&
           parlor_universe_step(*out, generations, NULL, NULL, error) == PARLOR_OK;
}

static bool run_alone(const parlor_universe *one, uint64_t generations, parlor_universe **out,
                      parlor_error **error) {
    return parlor_universe_clone(one, out, error) == PARLOR_OK &&
           parlor_universe_step(*out, generations, NULL, NULL, error) == PARLOR_OK;
}

// Two patterns have met once they run differently together than apart. False on an error.
static bool have_met(const parlor_universe *one, const parlor_universe *other, uint64_t generations,
                     parlor_error **error) {
    parlor_universe *together = NULL;
    parlor_universe *apart = NULL;
    parlor_universe *second = NULL;
    parlor_likeness likeness = PARLOR_LIKENESS_SAME;
    const bool ran = run_together(one, other, generations, &together, error) &&
                     run_alone(one, generations, &apart, error) &&
                     run_alone(other, generations, &second, error) &&
                     parlor_universe_paste(apart, second, 0, 0, PARLOR_PASTE_OR, error) == PARLOR_OK &&
                     parlor_universe_compare(together, apart, &likeness, error) == PARLOR_OK;
    parlor_universe_free(together);
    parlor_universe_free(apart);
    parlor_universe_free(second);
    return ran && likeness != PARLOR_LIKENESS_SAME;
}

// Whether no collision so far is this one, moved, turned or mirrored. False on an error.
static bool is_new(search *state, const parlor_universe *collision) {
    bool different = true;
    for (size_t i = 0; different && i < state->count; i++) {
        parlor_likeness likeness = PARLOR_LIKENESS_SAME;
        parlor_universe_compare(collision, state->collisions[i], &likeness, &state->error);
        different = likeness == PARLOR_LIKENESS_DIFFERENT;
    }
    return different;
}

// Writes the census as "2 block, 1 glider".
static void describe(const parlor_universe *collision, char *outcome, parlor_error **error) {
    parlor_report *census = NULL;
    parlor_universe_census(collision, 0, NULL, NULL, &census, error);
    snprintf(outcome, OUTCOME_SIZE, "%s", parlor_report_is_answer(census) ? "nothing" : "no census");
    for (size_t i = 0; i < parlor_report_object_count(census); i++) {
        const size_t used = i == 0 ? 0 : strlen(outcome);
        const char *apgcode = "";
        const char *name = "";
        uint64_t count = 0;
        parlor_report_object(census, i, &apgcode, &name, &count, NULL, NULL);
        snprintf(outcome + used, OUTCOME_SIZE - used, "%s%" PRIu64 " %s", i == 0 ? "" : ", ", count,
                 name[0] == '\0' ? apgcode : name);
    }
    parlor_report_free(census);
}

static void add_collision(search *state, const parlor_universe *other) {
    uint64_t last = 0;
    parlor_universe *collision = NULL;
    while (state->error == NULL && !have_met(state->glider, other, last + 1, &state->error)) {
        last++;
    }
    if (state->error == NULL && run_together(state->glider, other, last, &collision, &state->error) &&
        is_new(state, collision)) {
        describe(collision, state->outcomes[state->count], &state->error);
        state->collisions[state->count++] = collision;
    } else {
        parlor_universe_free(collision);
    }
}

// A second glider comes from the side or head on, in every lane and with every timing.
static void try_glider(search *state, int number) {
    const parlor_symmetry turn = number < TRIES / 2 ? PARLOR_SYMMETRY_FLIP_X : PARLOR_SYMMETRY_ROTATE_180;
    const int timing = number / LANES % TIMINGS;
    const int lane = FIRST_LANE + number % LANES;
    parlor_universe *other = NULL;
    if (run_alone(state->glider, (uint64_t)timing / 2, &other, &state->error) &&
        parlor_universe_transform(other, turn, &state->error) == PARLOR_OK &&
        parlor_universe_shift(other, NEAREST + timing % 2, lane, &state->error) == PARLOR_OK &&
        have_met(state->glider, other, PASSED, &state->error)) {
        add_collision(state, other);
    }
    parlor_universe_free(other);
}

static int compare_text(const void *one, const void *other) { return strcmp(one, other); }

static void print_outcomes(search *state) {
    size_t alike = 0;
    size_t vanish = 0;
    qsort(state->outcomes, state->count, OUTCOME_SIZE, compare_text);
    for (size_t i = 0; i < state->count; i++) {
        alike++;
        vanish += strcmp(state->outcomes[i], "nothing") == 0;
        if (i + 1 == state->count || strcmp(state->outcomes[i], state->outcomes[i + 1]) != 0) {
            printf("%2zu leave %s\n", alike, state->outcomes[i]);
            alike = 0;
        }
    }
    printf("%zu collisions, of which %zu leave nothing\n", state->count, vanish);
}

int main(void) {
    const char *rle = "bo$2bo$3o!";
    search state = {0};
    parlor_universe_load(NULL, rle, strlen(rle), &state.glider, &state.error);
    for (int number = 0; state.error == NULL && number < TRIES; number++) {
        try_glider(&state, number);
    }

    const bool failed = state.error != NULL;
    if (failed) {
        fprintf(stderr, "%s\n", parlor_error_message(state.error));
    } else {
        print_outcomes(&state);
    }
    for (size_t i = 0; i < state.count; i++) {
        parlor_universe_free(state.collisions[i]);
    }
    parlor_universe_free(state.glider);
    parlor_error_free(state.error);
    return failed ? 1 : 0;
}
