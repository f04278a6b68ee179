#include "life/player/status.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/progress.h"
#include "life/facts.h"
#include "life/player/long_call.h"
#include "life/player/stamp.h"

enum { MOST_DIGITS = 40, FEWEST_DIGITS = 4, LONGEST_NUMBER = 48 };

static const double COSTLY_SECONDS = 0.015;
static const double RUN_PER_LOOK = 20;

// The longest that fits is shown.
static const char *const PLAYING_HINTS[] = {
    "a/z speed  p pause  Space step  r reset  e edit  ? help  q quit",
    "a/z speed  p pause  Space step  ? help  q quit",
    "a/z speed  p pause  ? help  q quit",
    "a/z p  ? help  q quit",
    "? help  q quit",
    "? help",
    "",
};
static const char *const EDITING_HINTS[] = {
    "Space toggle  v select  n Tab stamp  c clear  u undo  e done  ? help",
    "v select  n Tab stamp  e done  ? help",
    "v select  n stamp  e done  ? help",
    "e done  ? help",
    "? help",
    "",
};
static const char *const STAMP_HINTS[] = {
    "Space put  o turn  m flip  . , run  / preview  x paste mode  Esc drop  ? help",
    "Space put  o turn  m flip  . , run  Esc drop  ? help",
    "Space put  o turn  m flip  ? help",
    "o turn  m flip  ? help",
    "? help",
    "",
};
static const char *const SELECTING_HINTS[] = {
    "c copy  x cut  Space move  o turn  m flip  d clear  % fill  i identify  ? help",
    "c copy  x cut  Space move  d clear  ? help",
    "c copy  x cut  ? help",
    "? help",
    "",
};

// A number of more than `most` digits becomes "1.23e45".
static void shorten(const char *digits, int most, char number[LONGEST_NUMBER]) {
    if (digits == NULL || strlen(digits) <= (size_t)most) {
        snprintf(number, LONGEST_NUMBER, "%s", digits != NULL ? digits : "?");
    } else {
        const int decimals = most > FEWEST_DIGITS + 2 ? 2 : most > FEWEST_DIGITS;
        snprintf(number, LONGEST_NUMBER, "%c%s%.*se%zu", digits[0], decimals > 0 ? "." : "", decimals,
                 digits + 1, strlen(digits) - 1);
    }
}

static void describe_counts(const char *generation, const char *population, int room,
                            char text[LONGEST_PART]) {
    char numbers[2][LONGEST_NUMBER];
    int most = MOST_DIGITS;
    do {
        shorten(generation, most, numbers[0]);
        shorten(population, most--, numbers[1]);
    } while (snprintf(text, LONGEST_PART, "gen %s  pop %s", numbers[0], numbers[1]) > room &&
             most >= FEWEST_DIGITS);
}

// Leaves `text` empty until the run has repeated. Returns whether the search has more to do.
static bool describe_cycle(parlor_history *history, const char *generation, bool is_empty,
                           char text[LONGEST_PART]) {
    // The cycle began no later than the present, so its generation has no more digits.
    const size_t capacity = generation != NULL ? strlen(generation) + 1 : 1;
    char *digits = calloc(capacity, 1);
    char since[LONGEST_NUMBER];
    uint64_t period = 0;
    const bool has_more = parlor_history_cycle(history, &period, digits, capacity, NULL, long_call_one_slice,
                                               NULL, NULL) == PARLOR_ERROR_CANCELLED;
    shorten(digits, MOST_DIGITS / 3, since);
    free(digits);
    if (period > 1) {
        snprintf(text, LONGEST_PART, "period %" PRIu64 " since %s", period, since);
    } else if (period == 1) {
        snprintf(text, LONGEST_PART, "%s since %s", is_empty ? "empty" : "still life", since);
    } else {
        snprintf(text, LONGEST_PART, "%s", is_empty ? "empty" : "");
    }
    return has_more;
}

// On a large board one look takes longer than a key may wait. So it gives way to a key's answer, and to a
// run.
static bool watch(life_status *status, life_run *run, const char *generation, const char *population) {
    const double began = seconds_now();
    const bool gives_way = began < run->console->key_time + status->cost ||
                           (run_is_moving(run) && began < status->time + RUN_PER_LOOK * status->cost);
    bool has_more = true;
    if (status->cost <= COSTLY_SECONDS || status->verdict[0] != '\0' || !gives_way) {
        const bool is_empty = population != NULL && strcmp(population, "0") == 0;
        has_more = describe_cycle(run->history, generation, is_empty, status->verdict);
        status->time = seconds_now();
        status->cost = status->time - began;
    }
    return has_more;
}

bool status_watch_for_cycle(life_status *status, life_run *run) {
    char *generation = fact_text(run->universe, PARLOR_FACT_GENERATION);
    const bool has_more = watch(status, run, generation, NULL);
    free(generation);
    return has_more;
}

static void describe_cursor(const life_editor *editor, char text[LONGEST_PART]) {
    const parlor_area cursor = editor_area(editor, PARLOR_EDITOR_CURSOR);
    const parlor_area area = editor_area(editor, PARLOR_EDITOR_SELECTION);
    const size_t length = (size_t)snprintf(text, LONGEST_PART, "%" PRId64 ",%" PRId64, cursor.x, cursor.y);
    char name[LONGEST_STAMP_NAME];
    stamp_name(editor, name);
    if (area.width > 0) {
        snprintf(text + length, LONGEST_PART - length, " %" PRId64 "x%" PRId64, area.width, area.height);
    } else if (name[0] != '\0') {
        snprintf(text + length, LONGEST_PART - length, " %.24s", name);
    } else if (parlor_universe_state_count(editor->run->universe) > 2) {
        snprintf(text + length, LONGEST_PART - length, " state %d", editor->state);
    }
}

static const char *const *hints_of(editor_mode mode) {
    return mode == MODE_WATCH    ? PLAYING_HINTS
           : mode == MODE_SELECT ? SELECTING_HINTS
           : mode == MODE_STAMP  ? STAMP_HINTS
                                 : EDITING_HINTS;
}

static void describe_camera(const life_camera *camera, char text[LONGEST_PART]) {
    const bool is_fitting = camera->motion == CAMERA_FITTING;
    if (camera->zoom == 0) {
        snprintf(text, LONGEST_PART, "%s", is_fitting ? "fit" : "");
    } else if (camera->zoom <= 10) {
        snprintf(text, LONGEST_PART, "%s 1:%d", is_fitting ? "fit" : "zoom", 1 << camera->zoom);
    } else {
        snprintf(text, LONGEST_PART, "%s 1:2^%" PRIu32, is_fitting ? "fit" : "zoom", camera->zoom);
    }
}

// Adds `text` to the last row if all of it fits, and returns the column for what comes next. The last column
// stays empty, since some terminals scroll when it is written.
static int add_part(life_screen *screen, int column, const char *text) {
    const bool fits = text[0] != '\0' && column + (int)strlen(text) < screen->columns;
    return fits ? screen_print(screen, column, screen->rows - 1, text, COLOUR_PLAIN) + 2 : column;
}

static void add_hint(life_screen *screen, int column, const char *const *hints) {
    while (**hints != '\0' && column + (int)strlen(*hints) >= screen->columns) {
        hints++;
    }
    screen_print(screen, screen->columns - 1 - (int)strlen(*hints), screen->rows - 1, *hints, COLOUR_FAINT);
}

bool status_draw(life_status *status, life_run *run, const life_editor *editor, screen_box box) {
    life_screen *screen = &run->console->screen;
    char *generation = fact_text(run->universe, PARLOR_FACT_GENERATION);
    char *population = fact_text(run->universe, PARLOR_FACT_POPULATION);
    const editor_mode mode = editor_mode_of(editor);
    const bool has_more = mode == MODE_WATCH && watch(status, run, generation, population);
    char pace[LONGEST_PART];
    char state[LONGEST_PART];
    char text[LONGEST_PART];
    speed_describe(&run->speed, pace, LONGEST_NUMBER);
    snprintf(pace + strlen(pace), LONGEST_NUMBER, "%s",
             mode == MODE_SELECT ? " selecting"
             : editor->is_on     ? " editing"
             : run->is_running   ? ""
                                 : " paused");
    if (editor->is_on) {
        describe_cursor(editor, state);
    } else {
        snprintf(state, sizeof state, "%s", status->verdict);
    }
    const int rest = (int)(strlen(pace) + strlen(state)) + (state[0] != '\0' ? 5 : 3);
    describe_counts(generation, population, screen->columns - (box.rows == 1 ? rest : 0), text);
    screen_wipe(screen, box);
    int column = screen_print(screen, 0, box.row, text, COLOUR_PLAIN) + 2;
    column = add_part(screen, box.rows == 1 ? column : 0, pace);
    column = add_part(screen, column, state);
    describe_camera(editor->camera, text);
    column = add_part(screen, column, text);
    add_hint(screen, column, hints_of(mode));
    free(generation);
    free(population);
    return has_more;
}
