#include "life/load.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "common/files.h"
#include "common/report.h"
#include "common/text.h"

// The same cells as patterns/gun.txt: Gosper's gun, and an eater for its gliders.
static const char GUN[] =
    "#CXRLE Pos=-39,-11\n"
    "x = 36, y = 23, rule = B3/S23:T80,25\n"
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o11$"
    "32b2o$32bo$33b3o$35bo!\n";

static bool make_settings(life_start *start, const life_options *options) {
    const struct {
        parlor_status (*set)(parlor_options *, const char *, parlor_error **);
        const char *value;
        const char *name;
    } texts[] = {
        {parlor_options_set_board, options->board, "--board"},
        {parlor_options_set_rule, options->rule, "--rule"},
        {parlor_options_set_read_as, options->read_as, "--read-as"},
        {parlor_options_set_live, options->live, "--live"},
        {parlor_options_set_b0, options->b0, "--b0"},
        {parlor_options_set_member, options->member, "--member"},
        {parlor_options_set_engine, options->engine, "--engine"},
    };
    parlor_error *error = NULL;
    const char *culprit = NULL;
    bool sound = parlor_options_new(&start->settings, &error) == PARLOR_OK &&
                 parlor_options_set_rule_finder(start->settings, files_rules_find, start->rules, &error) ==
                     PARLOR_OK &&
                 parlor_options_set_threads(start->settings, options->threads, &error) == PARLOR_OK &&
                 (options->count_from < 0 ||
                  parlor_options_set_count_from(start->settings, options->count_from, &error) == PARLOR_OK) &&
                 (options->memory == 0 ||
                  parlor_options_set_memory(start->settings, options->memory, &error) == PARLOR_OK);
    for (size_t i = 0; sound && i < sizeof texts / sizeof texts[0]; i++) {
        culprit = texts[i].name;
        sound = texts[i].value == NULL || texts[i].set(start->settings, texts[i].value, &error) == PARLOR_OK;
    }
    rules_report(start->rules, culprit, error);
    return sound;
}

bool start_prepare(life_start *start, const life_options *options) {
    *start = (life_start){.rules = rules_beside(&options->rule_folders, options->file)};
    if (options->random && !options->seed_given) {
        snprintf(start->remark, sizeof start->remark, "random soup; to repeat it, add --seed %" PRIu64,
                 options->seed);
    }
    report_file(PROGRAM, NULL, start->rules == NULL ? ENOMEM : 0, NULL);
    return start->rules != NULL && make_settings(start, options);
}

// A soup, or else a blank board.
static bool load_new(life_start *start, const life_options *options) {
    parlor_error *error = NULL;
    if (options->soup != NULL) {
        parlor_universe_from_soup(start->settings, options->soup, options->symmetry, &start->universe,
                                  &error);
    } else if (parlor_universe_new(start->settings, &start->universe, &error) == PARLOR_OK &&
               options->random) {
        parlor_universe_randomize(start->universe, options->seed, options->density, &error);
    }
    const bool sound = error == NULL;
    report_error(PROGRAM, NULL, error);
    return sound;
}

static bool load_gun(life_start *start) {
    parlor_error *error = NULL;
    const bool sound =
        parlor_universe_load(start->settings, GUN, strlen(GUN), &start->universe, &error) == PARLOR_OK;
    snprintf(start->remark, sizeof start->remark,
             "this is the built-in gun; for your own, run " PROGRAM " FILE");
    report_error(PROGRAM, "the built-in gun", error);
    return sound;
}

// For a file that does not exist.
static void load_object(life_start *start, const char *name) {
    parlor_error *error = NULL;
    if (parlor_universe_from_name(start->settings, name, &start->universe, &error) != PARLOR_ERROR_ARGUMENT) {
        report_error(PROGRAM, name, error);
    } else {
        report(PROGRAM, name, file_fault(ENOENT));
        if (parlor_error_option_value(error) != NULL) {
            report_argument(PROGRAM, "there is an object called", parlor_error_option_value(error),
                            "give that name to open it");
        }
        parlor_error_free(error);
    }
}

// Frees `error`. One about B0 has two remedies, where the library can give only one.
static void report_reading(const life_start *start, const char *name, parlor_error *error) {
    const char *option = parlor_error_option(error);
    const bool is_about_b0 = option != NULL && strcmp(option, "b0") == 0;
    rules_report(start->rules, name, error);
    if (is_about_b0) {
        report(PROGRAM, NULL, "if Parlor saved it, add --b0 true; if Golly did, add --b0 golly");
    }
}

// A slash makes a path, except in a listed name such as "2c/3 wire", or an apgcode with its rule.
static bool may_be_object(const char *name) {
    const bool is_code = name[0] == 'x' && strspn(name + 1, "spq") == 1 && strspn(name + 2, "0123456789") > 0;
    bool may_be = is_code || strchr(name, '/') == NULL;
    for (size_t i = 0; !may_be && parlor_object_name(i) != NULL; i++) {
        may_be = strcasecmp(name, parlor_object_name(i)) == 0;
    }
    return may_be;
}

// `*name` becomes what messages call the file.
static bool load_file(life_start *start, const char *path, const char **name) {
    input_file input;
    parlor_error *error = NULL;
    if (input_open(&input, path) == ENOENT && may_be_object(path)) {
        load_object(start, path);
    } else {
        if (input.fault == 0) {
            parlor_universe_read(start->settings, input_read, &input, &start->universe, &error);
        }
        if (input.fault == 0) {
            report_reading(start, input.name, error);
        } else {
            report_file(PROGRAM, input.name, input.fault, error);
        }
    }
    if (start->universe == NULL && input.fault == 0 && has_extension(path, ".tally")) {
        report(PROGRAM, input.name,
               "a tally is no pattern; give it to --merge to see it, or to --tally to go on");
    }
    *name = input.name;
    input_close(&input);
    return start->universe != NULL;
}

static void print_notes(const life_start *start, const char *name) {
    if (start->remark[0] != '\0') {
        report(PROGRAM, NULL, start->remark);
    }
    for (size_t i = 0; parlor_universe_note(start->universe, i) != NULL; i++) {
        report_note(PROGRAM, name, parlor_universe_note(start->universe, i));
    }
}

static bool load_first(life_start *start, const life_options *options) {
    const char *name = NULL;
    bool loaded = start_prepare(start, options);
    if (loaded &&
        (options->random || options->blank || options->soup != NULL || options->task == TASK_SOUPS)) {
        loaded = load_new(start, options);
    } else if (loaded && options->file == NULL && isatty(STDIN_FILENO)) {
        loaded = load_gun(start);
    } else if (loaded) {
        loaded = load_file(start, options->file, &name);
    }
    if (loaded) {
        print_notes(start, name);
    }
    return loaded;
}

// The options that say how to read a file are for the first pattern alone.
bool start_load_other(life_start *start, const life_options *options) {
    const life_options plain = {.file = options->other,
                                .board = options->board,
                                .rule = options->rule,
                                .rule_folders = options->rule_folders,
                                .b0 = options->b0,
                                .count_from = -1,
                                .memory = options->memory};
    life_start second;
    const bool loaded = load_first(&second, &plain);
    start->other = second.universe;
    second.universe = NULL;
    start_free(&second);
    return loaded;
}

bool start_load(life_start *start, const life_options *options) {
    return load_first(start, options) && (options->other == NULL || start_load_other(start, options));
}

void start_free(life_start *start) {
    parlor_universe_free(start->universe);
    parlor_universe_free(start->other);
    parlor_options_free(start->settings);
    files_rules_free(start->rules);
}
