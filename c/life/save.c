#include "life/save.h"

#include <stdio.h>
#include <sys/stat.h>

#include "common/report.h"

enum { LONGEST_FORMAT = 32, LONGEST_NOTE = 512 };

bool names_a_pattern(const life_options *options) {
    return options->format != NULL || options->picture != PICTURE_NONE ||
           (parlor_format_of_path(options->output) != NULL && !has_extension(options->output, ".txt"));
}

// --format decides, then the extension, then what suits the pattern. The file's ".gz" always counts.
static void choose_format(const parlor_universe *universe, const life_options *options,
                          char format[LONGEST_FORMAT]) {
    char suited[LONGEST_FORMAT] = "";
    parlor_universe_describe(universe, PARLOR_FACT_FORMAT, suited, sizeof suited, NULL, NULL);
    const char *named = options->format != NULL ? options->format : parlor_format_of_path(options->output);
    const char *name = named != NULL ? named : suited;
    const bool add_gzip = has_extension(options->output, ".gz") && !has_extension(name, ".gz");
    snprintf(format, LONGEST_FORMAT, "%.*s%s", LONGEST_FORMAT - 4, name, add_gzip ? ".gz" : "");
}

static bool is_special_file(const char *path) {
    struct stat file;
    return stat(path, &file) == 0 && !S_ISREG(file.st_mode) && !S_ISDIR(file.st_mode);
}

bool check_destination(const parlor_universe *universe, const life_options *options, bool for_pattern) {
    char format[LONGEST_FORMAT];
    size_t unused = 0;
    choose_format(universe, options, format);
    bool sound = !for_pattern || options->picture != PICTURE_NONE ||
                 parlor_universe_format_loss(universe, format, NULL, 0, &unused, NULL) == PARLOR_OK;
    if (!sound) {
        report_argument(PROGRAM, "--format does not take", options->format,
                        "use cells, matrix, rle, life106, mc, png or gif");
    } else if (!is_standard_stream(options->output) && !is_special_file(options->output)) {
        // A named pipe is not tried, since its reader would take the trial for the output.
        output_file trial;
        sound = output_open(&trial, options->output) == 0;
        finish_file(&trial, false);
    }
    return sound;
}

bool finish_file(output_file *output, bool complete) {
    if (complete) {
        output_commit(output);
    } else {
        output_abandon(output);
    }
    if (output->fault != 0) {
        report(PROGRAM, output->name, file_fault(output->fault));
    }
    return complete && output->fault == 0;
}

static void print_notes(const parlor_universe *universe, const life_options *options, const char *format) {
    char note[LONGEST_NOTE] = "";
    if (options->format == NULL && parlor_format_of_path(options->output) == NULL) {
        snprintf(note, sizeof note, "the name gives no format, so this is %s; --format chooses", format);
        report(PROGRAM, options->output, note);
    }
    if (parlor_universe_format_loss(universe, format, note, sizeof note, NULL, NULL) == PARLOR_OK &&
        note[0] != '\0') {
        report(PROGRAM, options->output, note);
    }
}

bool save_pattern(const parlor_universe *universe, const life_options *options) {
    char format[LONGEST_FORMAT];
    output_file output;
    parlor_error *error = NULL;
    choose_format(universe, options, format);
    const bool complete =
        output_open(&output, options->output) == 0 &&
        parlor_universe_write(universe, format, output_write, NULL, &output, &error) == PARLOR_OK;
    const bool saved = finish_file(&output, complete);
    if (output.fault == 0) {
        report_error(PROGRAM, NULL, error);
    } else {
        parlor_error_free(error);
    }
    if (saved && !is_standard_stream(options->output) && !is_special_file(options->output)) {
        print_notes(universe, options, format);
    }
    return saved;
}
