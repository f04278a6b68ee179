#include "life/tallies.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "common/files.h"
#include "common/report.h"
#include "common/text.h"
#include "life/save.h"

static parlor_tally *plan_stream(const parlor_options *settings, const life_options *options) {
    input_file input;
    parlor_tally *tally = NULL;
    parlor_error *error = NULL;
    prompt_if_typed(PROGRAM, options->soups_from, "the patterns");
    if (input_open(&input, options->soups_from) == 0) {
        parlor_tally_from_patterns(settings, input_read, &input, options->limit, options->max_population,
                                   &tally, &error);
    }
    report_file(PROGRAM, input.name, input.fault, error);
    input_close(&input);
    return tally;
}

static parlor_tally *plan(const parlor_options *settings, const life_options *options) {
    parlor_tally *tally = NULL;
    parlor_error *error = NULL;
    if (options->soups_from != NULL) {
        tally = plan_stream(settings, options);
    } else if (options->random) {
        parlor_tally_from_seeds(settings, options->seed, options->density, options->soups, options->limit,
                                options->max_population, &tally, &error);
    } else {
        parlor_tally_from_root(settings, options->soup, options->symmetry, options->soups, options->limit,
                               options->max_population, &tally, &error);
    }
    report_error(PROGRAM, NULL, error);
    return tally;
}

// Merges the file into `*tally`, or makes it that if there is none yet. False after a message.
static bool add_file(parlor_tally **tally, const parlor_options *settings, const char *path) {
    input_file input;
    parlor_tally *saved = NULL;
    parlor_error *error = NULL;
    if (input_open(&input, path) == 0) {
        parlor_tally_read(settings, input_read, &input, *tally == NULL ? tally : &saved, &error);
    }
    if (saved != NULL) {
        parlor_tally_merge(*tally, saved, &error);
    }
    const bool added = input.fault == 0 && error == NULL;
    report_file(PROGRAM, input.name, input.fault, error);
    input_close(&input);
    parlor_tally_free(saved);
    return added;
}

// False after a message, if the census would be written over a tally or be taken for one.
static bool spares_tallies(const life_options *options) {
    bool spares = !has_extension(options->output, ".tally") &&
                  (options->tally == NULL || !would_replace(options->output, options->tally));
    for (size_t i = 0; spares && i < options->merged_count; i++) {
        spares = !would_replace(options->output, options->merged[i]);
    }
    if (!spares) {
        report(PROGRAM, options->output,
               "-o takes the census, and this names a tally; give -o another name, and a tally to --tally");
    }
    return spares;
}

parlor_tally *tally_open(const parlor_options *settings, const life_options *options, files_lock *lock) {
    const bool has_plan = options->soups > 0 || options->soups_from != NULL;
    parlor_tally *tally = has_plan ? plan(settings, options) : NULL;
    bool sound = (!has_plan || tally != NULL) &&
                 (options->tally == NULL || lock_file(lock, "--tally", options->tally));
    if (sound && options->tally != NULL) {
        const bool may_be_new = tally != NULL || options->merged_count > 0;
        const bool is_new = may_be_new && access(options->tally, F_OK) != 0 && errno == ENOENT;
        sound = is_new || add_file(&tally, settings, options->tally);
    }
    for (size_t i = 0; sound && i < options->merged_count; i++) {
        sound = add_file(&tally, settings, options->merged[i]);
    }
    // It is saved at once, so that a bad name costs no work.
    if (!(sound && tally_save(tally, options->tally) && spares_tallies(options))) {
        parlor_tally_free(tally);
        tally = NULL;
    }
    return tally;
}

bool tally_save(const parlor_tally *tally, const char *path) {
    if (path == NULL) {
        return true;
    }
    output_file output;
    parlor_error *error = NULL;
    parlor_status status = PARLOR_ERROR_IO;
    if (output_open_verbatim(&output, path) == 0) {
        status = parlor_tally_write(tally, output_write, &output, &error);
    }
    return finish_written(&output, status, error);
}
