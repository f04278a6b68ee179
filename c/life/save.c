#include "life/save.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/progress.h"
#include "common/report.h"
#include "common/text.h"

enum { LONGEST_FORMAT = 32, LONGEST_NOTE = 1024 };

bool names_a_pattern(const life_options *options) {
    return options->format != NULL || options->picture != PICTURE_NONE ||
           (parlor_format_of_path(options->output) != NULL && !has_extension(options->output, ".txt") &&
            !has_extension(options->output, ".txt.gz"));
}

bool describes_pattern(const life_options *options) {
    return options->name != NULL || options->author != NULL || options->comments.count > 0;
}

// Whether a bare grid would drop a name that is given, or what the input had that it is to replace.
static bool would_lose_credits(const parlor_universe *universe, const life_options *options) {
    return describes_pattern(options) || (would_replace(options->output, options->file) &&
                                          strcmp(parlor_universe_format_for(universe, NULL), "rle") == 0);
}

// --format decides, then the extension, then what reads back as the same run. The file's ".gz" always counts.
static void choose_format(const parlor_universe *universe, const life_options *options,
                          char format[LONGEST_FORMAT]) {
    const char *name =
        options->format != NULL ? options->format : parlor_universe_format_for(universe, options->output);
    if (!names_a_pattern(options) && would_lose_credits(universe, options)) {
        name = "rle";
    } else if (describes_pattern(options) && is_listed("cells cells.gz", name)) {
        name = has_extension(name, ".gz") ? "plaintext.gz" : "plaintext";
    }
    const bool add_gzip = has_extension(options->output, ".gz") && !has_extension(name, ".gz");
    snprintf(format, LONGEST_FORMAT, "%.*s%s", LONGEST_FORMAT - 4, name, add_gzip ? ".gz" : "");
}

bool saves_every_state(const parlor_universe *universe, const life_options *options) {
    char format[LONGEST_FORMAT];
    choose_format(universe, options, format);
    format[strcspn(format, ".")] = '\0';
    return options->picture != PICTURE_NONE || !is_listed("cells plaintext matrix life106", format);
}

// A named pipe is not tried, since its reader would take the trial for the output.
bool can_be_written(const char *path) {
    struct stat file;
    output_file trial = {0};
    if (!is_standard_stream(path) &&
        (stat(path, &file) != 0 || S_ISREG(file.st_mode) || S_ISDIR(file.st_mode))) {
        output_open(&trial, path);
        finish_file(&trial, false);
    }
    return trial.fault == 0;
}

bool lock_file(files_lock *lock, const char *flag, const char *path) {
    if (is_written_directly(path)) {
        char cause[LONGEST_FORMAT];
        snprintf(cause, sizeof cause, "%s does not take", flag);
        report_argument(PROGRAM, cause, path, "name a file, which can be read back");
        return false;
    }
    const int fault = files_lock_take(lock, path);
    report_file(PROGRAM, path, fault, NULL);
    return fault == 0;
}

bool check_destination(const parlor_universe *universe, const life_options *options, bool for_pattern) {
    const bool holds_cells = for_pattern && options->picture == PICTURE_NONE;
    char format[LONGEST_FORMAT];
    size_t unused = 0;
    parlor_error *error = NULL;
    bool sound = false;
    choose_format(universe, options, format);
    const parlor_status status =
        holds_cells ? parlor_universe_format_loss(universe, format, NULL, 0, &unused, &error) : PARLOR_OK;
    if (status == PARLOR_ERROR_UNSUPPORTED) {
        report_note(PROGRAM, NULL, error);
    } else if (status != PARLOR_OK) {
        report_argument(PROGRAM, "--format does not take", options->format, "use " FORMATS);
    } else if (describes_pattern(options) && (!holds_cells || is_listed("matrix matrix.gz", format))) {
        report(PROGRAM, NULL,
               "nothing that is written would hold a name, an author or a comment; add -o FILE.rle");
    } else if (!holds_cells && !options->random && would_replace(options->output, options->file)) {
        report(PROGRAM, options->output,
               for_pattern ? "this is the input, and the picture would replace it; give -o another name"
                           : "this is the input, and the report would replace it; give -o another name");
    } else {
        sound = can_be_written(options->output);
    }
    parlor_error_free(error);
    return sound;
}

bool finish_file(output_file *output, bool complete) {
    if (complete) {
        output_commit(output);
    } else {
        output_abandon(output);
    }
    // These two are only what a signal left behind it.
    const bool is_explained = was_interrupted() && (output->fault == EINTR || output->fault == EPIPE);
    if (output->fault != 0 && !is_explained) {
        report(PROGRAM, output->name, file_fault(output->fault));
    }
    return complete && output->fault == 0;
}

bool finish_written(output_file *output, parlor_status status, parlor_error *error) {
    const bool saved = finish_file(output, status == PARLOR_OK);
    if (output->fault == 0 && status != PARLOR_ERROR_CANCELLED) {
        report_error(PROGRAM, NULL, error);
    } else {
        parlor_error_free(error);
    }
    return saved;
}

static void print_notes(const parlor_universe *universe, const life_options *options, const char *format) {
    char note[LONGEST_NOTE] = "";
    const char *file = is_standard_stream(options->output) ? NULL : options->output;
    if (options->format == NULL && parlor_format_of_path(file) == NULL && !is_written_directly(file)) {
        snprintf(note, sizeof note, "the name gives no format, so this is %s; --format chooses", format);
        report(PROGRAM, file, note);
    }
    if (parlor_universe_format_loss(universe, format, note, sizeof note, NULL, NULL) == PARLOR_OK &&
        note[0] != '\0') {
        report(PROGRAM, file, note);
    }
}

bool save_pattern(const parlor_universe *universe, const life_options *options) {
    char format[LONGEST_FORMAT];
    output_file output;
    parlor_error *error = NULL;
    parlor_status status = PARLOR_ERROR_IO;
    choose_format(universe, options, format);
    print_notes(universe, options, format);
    // The library compresses a pattern itself, where `format` says to.
    if (output_open_verbatim(&output, options->output) == 0) {
        // A file is worth finishing after a signal, but a flood on the screen is not.
        const bool is_stoppable = is_standard_stream(options->output) || isatty(fileno(output.stream));
        status = parlor_universe_write(universe, format, output_write,
                                       is_stoppable ? until_interrupted : NULL, &output, &error);
    }
    return finish_written(&output, status, error);
}

// A quadtree is written as macrocell with the least memory, and a bitmap as RLE.
bool save_beside(const parlor_universe *universe, const char *output, char path[PATH_MAX]) {
    const char *const formats[] = {"mc", "rle"};
    bool saved = false;
    for (size_t i = 0; !saved && i < sizeof formats / sizeof formats[0] && !is_written_directly(output);
         i++) {
        struct stat old;
        if (snprintf(path, PATH_MAX, "%s.%s", output, formats[i]) < PATH_MAX && lstat(path, &old) != 0) {
            output_file file;
            saved =
                output_open(&file, path) == 0 &&
                parlor_universe_write(universe, formats[i], output_write, NULL, &file, NULL) == PARLOR_OK &&
                output_commit(&file) == 0;
            output_abandon(&file);
        }
    }
    return saved;
}
