#include "life/player/status.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/progress.h"
#include "life/facts.h"
#include "life/player/long_call.h"
#include "life/player/selection.h"

enum { NARROWEST_LINE = 60, MOST_DIGITS = 40, FEWEST_DIGITS = 4, LONGEST_NUMBER = 48, LONGEST_PART = 128 };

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
    "Space put  o turn  m flip  . run on  Esc drop  ? help",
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

int status_rows(const life_screen *screen) { return screen->columns < NARROWEST_LINE ? 2 : 1; }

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

// Leaves `text` empty until the run has repeated.
static void describe_cycle(life_game *game, const char *generation, bool is_empty, char text[LONGEST_PART]) {
    // The cycle began no later than the present, so its generation has no more digits.
    const size_t capacity = generation != NULL ? strlen(generation) + 1 : 1;
    char *digits = calloc(capacity, 1);
    char since[LONGEST_NUMBER];
    uint64_t period = 0;
    game->has_background_work |=
        parlor_history_cycle(game->history, &period, digits, capacity, NULL, long_call_one_slice, NULL,
                             NULL) == PARLOR_ERROR_CANCELLED;
    shorten(digits, MOST_DIGITS / 3, since);
    free(digits);
    if (period > 1) {
        snprintf(text, LONGEST_PART, "period %" PRIu64 " since %s", period, since);
    } else if (period == 1) {
        snprintf(text, LONGEST_PART, "%s since %s", is_empty ? "empty" : "still life", since);
    } else {
        snprintf(text, LONGEST_PART, "%s", is_empty ? "empty" : "");
    }
}

// On a large board one look takes longer than a key may wait. So it gives way to a key's answer, and to a
// run.
static void watch(life_game *game, const char *generation, const char *population) {
    life_cycle *cycle = &game->cycle;
    const double began = seconds_now();
    const bool gives_way = began < game->key_time + cycle->cost ||
                           (game_is_moving(game) && began < cycle->time + RUN_PER_LOOK * cycle->cost);
    if (cycle->cost > COSTLY_SECONDS && cycle->verdict[0] == '\0' && gives_way) {
        game->has_background_work = true;
    } else {
        describe_cycle(game, generation, population != NULL && strcmp(population, "0") == 0, cycle->verdict);
        cycle->time = seconds_now();
        cycle->cost = cycle->time - began;
    }
}

void status_watch_for_cycle(life_game *game) {
    char *generation = fact_text(game->universe, PARLOR_FACT_GENERATION);
    watch(game, generation, NULL);
    free(generation);
}

static void describe_cursor(const life_game *game, char text[LONGEST_PART]) {
    const life_editor *editor = &game->editor;
    const parlor_area area = selection_area(editor);
    const size_t length = (size_t)snprintf(text, LONGEST_PART, "%" PRId64 ",%" PRId64, editor->x, editor->y);
    if (editor->is_selecting) {
        snprintf(text + length, LONGEST_PART - length, " %" PRId64 "x%" PRId64, area.width, area.height);
    } else if (game->stamp.is_held) {
        snprintf(text + length, LONGEST_PART - length, " %.24s", game->stamp.name);
    } else if (parlor_universe_state_count(game->universe) > 2) {
        snprintf(text + length, LONGEST_PART - length, " state %d", editor->state);
    }
}

static const char *const *hints_of(const life_game *game) {
    return !game->editor.is_on         ? PLAYING_HINTS
           : game->editor.is_selecting ? SELECTING_HINTS
           : game->stamp.is_held       ? STAMP_HINTS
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

void status_draw(life_game *game) {
    life_screen *screen = &game->screen;
    char *generation = fact_text(game->universe, PARLOR_FACT_GENERATION);
    char *population = fact_text(game->universe, PARLOR_FACT_POPULATION);
    const bool is_one_row = status_rows(screen) == 1;
    char pace[LONGEST_PART];
    char state[LONGEST_PART];
    char text[LONGEST_PART];
    speed_describe(&game->speed, pace, LONGEST_NUMBER);
    snprintf(pace + strlen(pace), LONGEST_NUMBER, "%s",
             game->editor.is_selecting ? " selecting"
             : game->editor.is_on      ? " editing"
             : game->is_running        ? ""
                                       : " paused");
    if (game->editor.is_on) {
        describe_cursor(game, state);
    } else {
        watch(game, generation, population);
        snprintf(state, sizeof state, "%s", game->cycle.verdict);
    }
    const int rest = (int)(strlen(pace) + strlen(state)) + (state[0] != '\0' ? 5 : 3);
    describe_counts(generation, population, screen->columns - (is_one_row ? rest : 0), text);
    int column = screen_print(screen, 0, screen->rows - status_rows(screen), text, COLOUR_PLAIN) + 2;
    column = add_part(screen, is_one_row ? column : 0, pace);
    column = add_part(screen, column, state);
    describe_camera(&game->camera, text);
    column = add_part(screen, column, text);
    add_hint(screen, column, hints_of(game));
    free(generation);
    free(population);
}
