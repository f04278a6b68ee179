#include "yalda/contest.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "common/files.h"
#include "common/report.h"
#include "common/text.h"
#include "yalda/texts.h"

// Returns false after a message.
static bool join(const char *folder, const char *name, char path[PATH_MAX]) {
    const bool fits =
        snprintf(path, PATH_MAX, "%s%s%s", folder, text_ends_with(folder, "/") ? "" : "/", name) < PATH_MAX;
    if (!fits) {
        report(PROGRAM, folder, file_fault(ENAMETOOLONG));
    }
    return fits;
}

// A parlor_write_fn that writes nothing. With a FILE as its context, it fails unless that has the same bytes.
static bool compare(void *context, const void *bytes, size_t length) {
    const unsigned char *wanted = bytes;
    bool same = true;
    for (size_t i = 0; context != NULL && same && i < length; i++) {
        same = fgetc(context) == wanted[i];
    }
    return same;
}

// A file that is there already may be an answer, the verse, or a puzzle that was sent. So it is written
// again only if that changes nothing.
static bool may_write(const parlor_yalda_contest *contest, size_t index, const char *path) {
    struct stat status;
    const bool exists = stat(path, &status) == 0;
    FILE *old = exists && S_ISREG(status.st_mode) ? fopen(path, "rb") : NULL;
    const bool same = old != NULL &&
                      parlor_yalda_contest_write(contest, index, compare, old, NULL) == PARLOR_OK &&
                      fgetc(old) == EOF;
    if (old != NULL) {
        fclose(old);
    }
    if (exists && !same) {
        report(PROGRAM, path, "this file holds something else; remove it, or give --folder another name");
    }
    return !exists || same;
}

static bool write_file(const parlor_yalda_contest *contest, size_t index, const char *path) {
    output_file output;
    parlor_error *error = NULL;
    const bool done =
        output_open(&output, path) == 0 &&
        parlor_yalda_contest_write(contest, index, output_write, &output, &error) == PARLOR_OK &&
        output_commit(&output) == 0;
    output_abandon(&output);
    report_file(PROGRAM, path, output.fault, error);
    if (done) {
        print_escaped(stdout, path);
        putchar('\n');
    }
    return done;
}

typedef bool file_task(const parlor_yalda_contest *contest, size_t index, const char *path);

static bool for_each_file(const parlor_yalda_contest *contest, const char *folder, file_task *task) {
    char path[PATH_MAX];
    bool done = true;
    for (size_t i = 0; done && parlor_yalda_contest_file_name(contest, i) != NULL; i++) {
        done = join(folder, parlor_yalda_contest_file_name(contest, i), path) && task(contest, i, path);
    }
    return done;
}

static bool make_folder(const char *path) {
    const bool done = mkdir(path, 0777) == 0 || errno == EEXIST;
    if (!done) {
        report(PROGRAM, path, file_fault(errno));
    }
    return done;
}

bool write_messages(const yalda_command *command, const parlor_yalda_text *verse, const char *verse_name) {
    const char *seed = command->seed != NULL ? command->seed : "";
    whole_file roster = {.name = verse_name};
    parlor_yalda_contest *contest = NULL;
    parlor_error *error = NULL;
    // A trial, so that the roster is not blamed for a fault in the verse.
    if (parlor_yalda_message_write_in(verse, NULL, 0, command->rounds, command->language, compare, NULL,
                                      &error) == PARLOR_OK &&
        read_file(command->roster, "one name a line", &roster)) {
        parlor_yalda_contest_new_with(verse, seed, strlen(seed), command->rounds, roster.bytes, roster.length,
                                      command->roster_columns, command->language, command->is_short, &contest,
                                      &error);
    }
    report_error(PROGRAM, roster.name, error);
    const bool done = contest != NULL && make_folder(command->folder) &&
                      for_each_file(contest, command->folder, may_write) &&
                      for_each_file(contest, command->folder, write_file);
    fflush(stdout);
    for (size_t i = 0; done && parlor_yalda_contest_note(contest, i) != NULL; i++) {
        report_note(PROGRAM, roster.name, parlor_yalda_contest_note(contest, i));
    }
    parlor_yalda_contest_free(contest);
    free(roster.bytes);
    return done;
}

// Tells how `file` was read, or why it was not, and frees it.
static void report_reading(const parlor_yalda_results *results, whole_file *file, parlor_error *error) {
    for (size_t i = 0; file->bytes != NULL && error == NULL && parlor_yalda_results_note(results, i) != NULL;
         i++) {
        report_note(PROGRAM, file->name, parlor_yalda_results_note(results, i));
    }
    report_error(PROGRAM, file->name, error);
    free(file->bytes);
}

static bool read_roster(parlor_yalda_results *results, const yalda_command *command) {
    whole_file file;
    parlor_error *error = NULL;
    const bool done = read_file(command->roster, "one name a line", &file) &&
                      parlor_yalda_results_set_roster(results, file.bytes, file.length,
                                                      command->roster_columns, &error) == PARLOR_OK;
    report_reading(results, &file, error);
    return done;
}

static bool judge_table(parlor_yalda_results *results, const yalda_command *command) {
    whole_file file;
    parlor_error *error = NULL;
    const bool done =
        read_file(command->file, "a name, a comma and an answer on each line", &file) &&
        parlor_yalda_results_add_table(results, file.bytes, file.length, command->name_columns,
                                       command->answer_column, command->time_column, &error) == PARLOR_OK;
    report_reading(results, &file, error);
    return done;
}

static bool judge_file(parlor_yalda_results *results, const char *path, const char *name) {
    whole_file file;
    parlor_error *error = NULL;
    const bool done = read_file(path, "an answer", &file) &&
                      parlor_yalda_results_add(results, name, file.bytes, file.length, &error) == PARLOR_OK;
    report_error(PROGRAM, file.name, error);
    free(file.bytes);
    return done;
}

// The participant's name is the file's, less its extension, which this cuts off.
static bool judge_entry(parlor_yalda_results *results, const yalda_command *command, char *name) {
    char path[PATH_MAX];
    struct stat status;
    bool done = join(command->file, name, path);
    if (done && stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        report(PROGRAM, path, "this was left out, as not being a file");
    } else if (done && would_replace(path, command->path)) {
        report(PROGRAM, path, "this was left out, as being the verse itself");
    } else if (done && command->roster != NULL && would_replace(path, command->roster)) {
        report(PROGRAM, path, "this was left out, as being the roster");
    } else if (done) {
        char *extension = strrchr(name, '.');
        if (extension != NULL && strchr(extension, ' ') == NULL) {
            *extension = '\0';
        }
        done = judge_file(results, path, name);
    }
    return done;
}

static int is_visible(const struct dirent *entry) { return entry->d_name[0] != '.'; }

static bool judge_folder(parlor_yalda_results *results, const yalda_command *command) {
    struct dirent **entries = NULL;
    const int count = scandir(command->file, &entries, is_visible, alphasort);
    bool done = count > 0;
    if (!done) {
        report(PROGRAM, command->file,
               count < 0 ? file_fault(errno) : "the folder is empty; put a file in it for each answer");
    }
    for (int i = 0; i < count; i++) {
        done = done && judge_entry(results, command, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    return done;
}

static bool print_results(const parlor_yalda_results *results, const char *format) {
    output_file output;
    parlor_error *error = NULL;
    const bool done =
        output_open(&output, NULL) == 0 &&
        parlor_yalda_results_write(results, format, output_write, &output, &error) == PARLOR_OK &&
        output_commit(&output) == 0;
    output_abandon(&output);
    report_file(PROGRAM, output.name, output.fault, error);
    return done;
}

bool judge(const yalda_command *command) {
    struct stat status;
    const bool is_folder =
        !is_standard_stream(command->file) && stat(command->file, &status) == 0 && S_ISDIR(status.st_mode);
    const char *name = NULL;
    parlor_yalda_results *results = NULL;
    parlor_error *error = NULL;
    parlor_yalda_text *verse = read_text(NULL, command->path, &name);
    if (verse != NULL && command->exact) {
        parlor_yalda_results_new_exact(verse, &results, &error);
    } else if (verse != NULL) {
        parlor_yalda_results_new(verse, command->lenient, &results, &error);
    }
    const bool done = results != NULL && (command->roster == NULL || read_roster(results, command)) &&
                      (is_folder ? judge_folder(results, command) : judge_table(results, command)) &&
                      print_results(results, command->csv ? "excel" : "text");
    report_error(PROGRAM, name, error);
    parlor_yalda_results_free(results);
    parlor_yalda_text_free(verse);
    return done;
}
