#include "search/start.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/files.h"
#include "common/report.h"

enum { LARGEST_GRID = 64 << 20 };

// Reports any `error` as the fault of a flag, and says whether there was none.
static bool accepted(const char *flag, parlor_error *error) {
    char name[32];
    snprintf(name, sizeof name, "--%s", flag);
    const bool sound = error == NULL;
    report_error(SEARCH_PROGRAM, name, error);
    return sound;
}

parlor_options *search_settings(const search_options *options) {
    parlor_options *settings = NULL;
    parlor_error *error = NULL;
    const char *flag = "rule";
    if (parlor_options_new(&settings, &error) == PARLOR_OK &&
        parlor_options_set_threads(settings, options->threads, &error) == PARLOR_OK &&
        parlor_options_set_memory(settings, options->memory, &error) == PARLOR_OK &&
        (options->rule == NULL || parlor_options_set_rule(settings, options->rule, &error) == PARLOR_OK) &&
        options->board != NULL) {
        flag = "board";
        parlor_options_set_board(settings, options->board, &error);
    }
    if (!accepted(flag, error)) {
        parlor_options_free(settings);
        settings = NULL;
    }
    return settings;
}

// A file, or else the object of that name. NULL after a message.
static parlor_universe *load_pattern(const parlor_options *settings, const char *path) {
    input_file input;
    parlor_universe *pattern = NULL;
    parlor_error *error = NULL;
    prompt_if_typed(SEARCH_PROGRAM, path, "a pattern");
    if (input_open(&input, path) == 0) {
        parlor_universe_read(settings, input_read, &input, &pattern, &error);
    } else if (input.fault == ENOENT) {
        parlor_universe_from_name(settings, path, &pattern, NULL);
    }
    report_file(SEARCH_PROGRAM, input.name, pattern == NULL ? input.fault : 0, error);
    for (size_t i = 0; parlor_universe_note(pattern, i) != NULL; i++) {
        report_note(SEARCH_PROGRAM, input.name, parlor_universe_note(pattern, i));
    }
    input_close(&input);
    return pattern;
}

static bool load_grid(parlor_search *search, const char *path) {
    input_file input;
    char *bytes = NULL;
    size_t length = 0;
    parlor_error *error = NULL;
    prompt_if_typed(SEARCH_PROGRAM, path, "a grid");
    const bool sound = input_open(&input, path) == 0 &&
                       input_read_all(&input, LARGEST_GRID, &bytes, &length) == 0 &&
                       parlor_search_set_grid(search, bytes, length, &error) == PARLOR_OK;
    report_file(SEARCH_PROGRAM, input.name, input.fault, error);
    input_close(&input);
    free(bytes);
    return sound;
}

static bool add_catalyst(parlor_search *search, const parlor_options *settings, const char *path) {
    parlor_error *error = NULL;
    parlor_universe *still_life = load_pattern(settings, path);
    const bool sound =
        still_life != NULL && parlor_search_add_catalyst(search, still_life, &error) == PARLOR_OK;
    report_error(SEARCH_PROGRAM, path, error);
    parlor_universe_free(still_life);
    return sound;
}

static bool set(parlor_search *search, const char *name, const char *value) {
    parlor_error *error = NULL;
    if (value != NULL) {
        parlor_search_set(search, name, value, &error);
    }
    return accepted(name, error);
}

static bool set_terms(parlor_search *search, const parlor_options *settings, const search_options *options) {
    const program_syntax *syntax = options->line.syntax;
    bool sound = true;
    for (size_t i = 0; sound && i < syntax->count; i++) {
        const flag_row *flag = &syntax->flags[i];
        const char *given = options->line.given[i];
        sound = flag->read != NULL || given == NULL ||
                set(search, flag->name, flag->value != NULL ? given : "true");
    }
    for (size_t i = 0; sound && i < options->still_lifes.count; i++) {
        sound = add_catalyst(search, settings, options->still_lifes.values[i]);
    }
    return sound;
}

// NULL after a message.
static parlor_search *ask(const parlor_options *settings, const search_options *options) {
    const bool is_grid = strcmp(options->goal, "grid") == 0;
    const bool has_pattern = options->file != NULL && !is_grid;
    parlor_universe *pattern = has_pattern ? load_pattern(settings, options->file) : NULL;
    parlor_search *search = NULL;
    parlor_error *error = NULL;
    if (pattern != NULL || !has_pattern) {
        parlor_search_new(settings, options->goal, pattern, &search, &error);
    }
    report_error(SEARCH_PROGRAM, NULL, error);
    parlor_universe_free(pattern);
    if (search != NULL &&
        !(set_terms(search, settings, options) && (!is_grid || load_grid(search, options->file)))) {
        parlor_search_free(search);
        search = NULL;
    }
    return search;
}

// Takes over `asked`, which may be NULL, and gives it back if there is no such file yet. NULL after a
// message.
static parlor_search *resume(const parlor_options *settings, parlor_search *asked, const char *path) {
    input_file input;
    parlor_search *search = asked;
    if (input_open(&input, path) != ENOENT || asked == NULL) {
        parlor_error *error = NULL;
        search = NULL;
        if (input.fault == 0) {
            parlor_search_read(settings, asked, input_read, &input, &search, &error);
        }
        report_file(SEARCH_PROGRAM, path, input.fault, error);
        parlor_search_free(asked);
    }
    input_close(&input);
    return search;
}

parlor_search *search_start(const search_options *options) {
    parlor_options *settings = search_settings(options);
    parlor_search *search = settings != NULL && options->goal != NULL ? ask(settings, options) : NULL;
    if (settings != NULL && options->checkpoint != NULL && (search != NULL || options->goal == NULL)) {
        search = resume(settings, search, options->checkpoint);
    }
    if (search != NULL && !set(search, "time-limit", options->time_limit)) {
        parlor_search_free(search);
        search = NULL;
    }
    parlor_options_free(settings);
    return search;
}
