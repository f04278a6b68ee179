// Sound arguments for the calls that misuse.rs writes. `a_T()` makes a handle of type T.

#ifndef TESTS_LIBRARY_MISUSE_H_
#define TESTS_LIBRARY_MISUSE_H_

#include <math.h>
#include <string.h>

#include "check.h"
#include "parlor.h"
#include "small_stack.h"

#define GLIDER "x = 3, y = 3\nbo$2bo$3o!"
#define LOG "1 2 0\n"
#define MAKE(type, call)            \
    static type *a_##type(void) {   \
        type *made = NULL;          \
        REQUIRE(call == PARLOR_OK); \
        return made;                \
    }

enum { CAPACITY = 256 };

// The board that universes are made on.
static const char *board = NULL;

static parlor_options *a_parlor_options(void) {
    parlor_options *made = NULL;
    REQUIRE(parlor_options_new(&made, NULL) == PARLOR_OK);
    REQUIRE(parlor_options_set_board(made, board, NULL) == PARLOR_OK);
    REQUIRE(parlor_options_set_memory(made, 1 << 26, NULL) == PARLOR_OK);
    return made;
}

static parlor_universe *a_parlor_universe(void) {
    parlor_options *options = a_parlor_options();
    parlor_universe *made = NULL;
    REQUIRE(parlor_universe_load(options, GLIDER, strlen(GLIDER), &made, NULL) == PARLOR_OK);
    parlor_options_free(options);
    return made;
}

static parlor_history *a_parlor_history(void) {
    parlor_universe *universe = a_parlor_universe();
    parlor_history *made = NULL;
    REQUIRE(parlor_history_new(universe, &made, NULL) == PARLOR_OK);
    REQUIRE(parlor_history_step(made, 2, NULL, NULL, NULL) == PARLOR_OK);
    REQUIRE(parlor_history_set_cells(made, (const int64_t[]){-4, -4}, 2, true, NULL) == PARLOR_OK);
    REQUIRE(parlor_history_set_cells(made, (const int64_t[]){-3, -4}, 2, true, NULL) == PARLOR_OK);
    REQUIRE(parlor_history_undo(made, NULL, NULL, NULL) == PARLOR_OK);
    parlor_universe_free(universe);
    return made;
}

static parlor_editor *a_parlor_editor(void) {
    parlor_universe *universe = a_parlor_universe();
    parlor_editor *made = NULL;
    REQUIRE(parlor_editor_new(&made, NULL) == PARLOR_OK);
    REQUIRE(parlor_editor_hold(made, universe, "glider", NULL) == PARLOR_OK);
    parlor_universe_free(universe);
    return made;
}

static parlor_view *a_parlor_view(void) {
    parlor_universe *universe = a_parlor_universe();
    parlor_view *made = NULL;
    REQUIRE(parlor_view_new(universe, 8, 8, &made, NULL) == PARLOR_OK);
    parlor_universe_free(universe);
    return made;
}

static parlor_report *a_parlor_report(void) {
    parlor_universe *universe = a_parlor_universe();
    parlor_report *made = NULL;
    REQUIRE(parlor_universe_analyse(universe, PARLOR_ANALYSE_OCCURRENCES, 0, 0, NULL, NULL, &made, NULL) ==
            PARLOR_OK);
    parlor_universe_free(universe);
    return made;
}

static parlor_search *a_parlor_search(void) {
    parlor_search *made = NULL;
    REQUIRE(parlor_search_new(NULL, "still-life", NULL, &made, NULL) == PARLOR_OK);
    REQUIRE(parlor_search_set(made, "box", "2x2", NULL) == PARLOR_OK);
    return made;
}

// Each has a soup of its own, so that any two can be merged.
static parlor_tally *a_parlor_tally(void) {
    static uint64_t seed = 0;
    parlor_options *options = a_parlor_options();
    parlor_tally *made = NULL;
    REQUIRE(parlor_tally_from_seeds(options, seed++, 0.5, 1, 2, 0, &made, NULL) == PARLOR_OK);
    parlor_options_free(options);
    return made;
}

static parlor_band *a_parlor_band(void) {
    parlor_band *made = NULL;
    REQUIRE(parlor_band_from_seed(NULL, 0, 1, 1, 0.5, &made, NULL) == PARLOR_OK);
    return made;
}

static parlor_error *a_parlor_error(void) {
    parlor_error *made = NULL;
    REQUIRE(parlor_options_new(NULL, &made) == PARLOR_ERROR_ARGUMENT);
    return made;
}

MAKE(parlor_evening, parlor_evening_load("Sara: 5 6 7", 11, &made, NULL))
MAKE(parlor_yalda_text, parlor_yalda_text_from_utf8("abc", 3, &made, NULL))
MAKE(parlor_yalda_log, parlor_yalda_log_load(LOG, strlen(LOG), true, &made, NULL))

static parlor_yalda_contest *a_parlor_yalda_contest(void) {
    parlor_yalda_text *verse = a_parlor_yalda_text();
    parlor_yalda_contest *made = NULL;
    REQUIRE(parlor_yalda_contest_new(verse, NULL, 0, 2, "Sara", 4, &made, NULL) == PARLOR_OK);
    parlor_yalda_text_free(verse);
    return made;
}

static parlor_yalda_results *a_parlor_yalda_results(void) {
    parlor_yalda_text *verse = a_parlor_yalda_text();
    parlor_yalda_results *made = NULL;
    REQUIRE(parlor_yalda_results_new(verse, false, &made, NULL) == PARLOR_OK);
    parlor_yalda_text_free(verse);
    return made;
}

// What the read callback has left to give, and how much more the others take. Set before each call.
static const char *unread = NULL;
static size_t patience = 0;

static bool a_parlor_read_fn(void *context, void *buffer, size_t capacity, size_t *length) {
    (void)context;
    *length = strlen(unread) < capacity ? strlen(unread) : capacity;
    memcpy(buffer, unread, *length);
    unread += *length;
    return true;
}

// These two end a call that was asked for an absurd amount of work.
static bool a_parlor_write_fn(void *context, const void *bytes, size_t length) {
    (void)context, (void)bytes;
    patience -= length < patience ? length : patience;
    return patience > 0;
}

static bool a_parlor_seek_fn(void *context, uint64_t offset) {
    (void)context, (void)offset;
    return true;
}

static bool a_parlor_progress_fn(void *context, double done) {
    (void)context;
    REQUIRE(done >= 0 && done <= 1);
    return false;
}

static bool a_parlor_rule_fn(void *context, const char *name, const void **bytes, size_t *length) {
    (void)context, (void)name, (void)bytes, (void)length;
    return false;
}

static bool a_parlor_match_fn(void *context, const parlor_area *area, uint64_t phase,
                              parlor_symmetry symmetry) {
    (void)context, (void)phase, (void)symmetry;
    return area != NULL;
}

static bool a_parlor_piece_fn(void *context, const parlor_universe *piece) {
    (void)context;
    return piece != NULL;
}

static bool a_parlor_yalda_step_fn(void *context, uint64_t number, const uint32_t *indices, size_t length,
                                   const parlor_yalda_text *text) {
    (void)context, (void)number, (void)indices, (void)length;
    return text != NULL;
}

typedef enum { SUCCESS, REFUSAL, OUT_OF_RANGE, EITHER } outcome;

static bool on_the_plane(void) { return strcmp(board, "plane") == 0; }

// `error` is what the call was given to fill, if anything.
static void judge(const char *call, outcome expected, parlor_status status, parlor_error **error) {
    const char *message = error != NULL ? parlor_error_message(*error) : "";
    const bool explained = error == NULL || (status == PARLOR_OK) == (*message == '\0');
    const bool succeeded = status == PARLOR_OK || status == PARLOR_ERROR_CANCELLED;
    // A slow machine may cancel before the work has run out of range.
    const bool is_out_of_range = status == PARLOR_ERROR_CANCELLED || status == PARLOR_ERROR_ARGUMENT ||
                                 status == PARLOR_ERROR_OVERFLOW || status == PARLOR_ERROR_LIMIT ||
                                 status == PARLOR_ERROR_UNSUPPORTED;
    if (!explained || (expected == OUT_OF_RANGE && !is_out_of_range) || status == PARLOR_ERROR_INTERNAL ||
        (expected == SUCCESS && !succeeded) || (expected == REFUSAL && status != PARLOR_ERROR_ARGUMENT)) {
        printf("on %s, %s gave %d: %s\n", board, call, status, message);
    }
    parlor_error_free(error != NULL ? *error : NULL);
}

#endif  // TESTS_LIBRARY_MISUSE_H_
