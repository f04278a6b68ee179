#include "life/player/recovery.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "common/files.h"
#include "common/progress.h"
#include "common/report.h"
#include "common/text.h"

// To any other reader of RLE, these lines are comments.
static const char VERSION_LINE[] = "#C Parlor recovery file, version 1\n";
static const char INPUT_LINE[] = "#C Edits to ";
static const char NAME_START[] = "unsaved-";
static const char NAME_END[] = ".recovery.rle";

// How long an ending game may compute to reach edits that it has left behind.
static const double PATIENCE_SECONDS = 30;

enum { LONGEST_DATE = 32 };

// Where the XDG Base Directory Specification puts what a program keeps from run to run.
static void find_folder(char folder[PATH_MAX]) {
    const char *state = getenv("XDG_STATE_HOME");
    const char *home = getenv("HOME");
    if (state != NULL && state[0] == '/') {
        snprintf(folder, PATH_MAX, "%s/parlor", state);
    } else {
        snprintf(folder, PATH_MAX, "%s%s", home != NULL ? home : ".",
                 home != NULL ? "/.local/state/parlor" : "");
    }
}

static int is_recovery_file(const struct dirent *entry) {
    return strncmp(entry->d_name, NAME_START, strlen(NAME_START)) == 0 &&
           text_ends_with(entry->d_name, NAME_END);
}

// Returns how many there are. Their names begin with their times.
static int find_latest(const char *folder, char path[PATH_MAX]) {
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, is_recovery_file, alphasort);
    const bool is_found =
        count > 0 && snprintf(path, PATH_MAX, "%s/%s", folder, entries[count - 1]->d_name) < PATH_MAX;
    for (int i = 0; i < count; i++) {
        free(entries[i]);
    }
    free(entries);
    return is_found ? count : 0;
}

// Reads the two lines before the pattern. False if they are not of this version.
static bool read_heading(FILE *file, char input[PATH_MAX]) {
    char line[sizeof INPUT_LINE + PATH_MAX];
    const bool is_known = fgets(line, sizeof line, file) != NULL && strcmp(line, VERSION_LINE) == 0 &&
                          fgets(line, sizeof line, file) != NULL &&
                          strncmp(line, INPUT_LINE, strlen(INPUT_LINE)) == 0;
    const char *path = is_known ? line + strlen(INPUT_LINE) : "-";
    snprintf(input, PATH_MAX, "%.*s", (int)strcspn(path, "\n"), path);
    return is_known;
}

static bool read_stream(void *file, void *buffer, size_t capacity, size_t *length) {
    *length = fread(buffer, 1, capacity, file);
    return !ferror(file);
}

static void open_offered(life_recovery *recovery) {
    life_console *console = recovery->opening->editor->console;
    char input[PATH_MAX];
    parlor_universe *pattern = NULL;
    FILE *file = fopen(recovery->offered, "r");
    if (file == NULL) {
        console_say(console, "%s: %s", recovery->offered, file_fault(errno));
    } else if (read_heading(file, input)) {
        pattern = opening_read(recovery->opening, recovery->offered, input, read_stream, file);
    } else {
        console_say(console, "%s: it is no recovery file of version 1; a later Parlor may open it",
                    recovery->offered);
    }
    if (pattern != NULL && opening_start_from(recovery->opening, pattern, input, true)) {
        snprintf(recovery->opened, sizeof recovery->opened, "%s", recovery->offered);
        console_say(console, "these are the recovered edits; s saves them");
    }
    if (file != NULL) {
        fclose(file);
    }
    parlor_universe_free(pattern);
}

static void answer_offer(void *context, const char *answer) {
    life_recovery *recovery = context;
    if (answer[0] == 'y') {
        open_offered(recovery);
    } else if (answer[0] == 'n') {
        console_say(recovery->opening->editor->console,
                    "they stay in %s; to be rid of them, open them and quit without saving",
                    recovery->offered);
    }
}

void recovery_offer(life_recovery *recovery) {
    char folder[PATH_MAX];
    struct stat status;
    find_folder(folder);
    const bool is_found =
        find_latest(folder, recovery->offered) > 0 || find_latest(".", recovery->offered) > 0;
    FILE *file = is_found && stat(recovery->offered, &status) == 0 && S_ISREG(status.st_mode)
                     ? fopen(recovery->offered, "r")
                     : NULL;
    if (file != NULL) {
        char input[PATH_MAX];
        char date[LONGEST_DATE] = "";
        struct tm when;
        read_heading(file, input);
        fclose(file);
        if (localtime_r(&status.st_mtime, &when) != NULL) {
            strftime(date, sizeof date, " on %Y-%m-%d at %H:%M", &when);
        }
        const char *name = strrchr(input, '/') != NULL ? strrchr(input, '/') + 1 : input;
        question_ask(&recovery->opening->editor->console->question, QUESTION_OFFER, answer_offer, recovery,
                     "a game ended%s with unsaved edits to %s; recover them? (y/n)", date,
                     is_standard_stream(name) ? "its board" : name);
    }
}

void recovery_forget(life_recovery *recovery) {
    if (recovery->opened[0] != '\0') {
        unlink(recovery->opened);
        recovery->opened[0] = '\0';
    }
}

static void make_folders(char path[PATH_MAX]) {
    for (char *slash = strchr(path + 1, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, S_IRWXU);
        *slash = '/';
    }
}

static bool write_stream(void *file, const void *bytes, size_t length) {
    return fwrite(bytes, 1, length, file) == length;
}

// RLE refuses a pattern that is too large for it before it writes anything.
static bool write_contents(FILE *file, const parlor_universe *universe, const char *input) {
    char *whole = is_standard_stream(input) ? NULL : realpath(input, NULL);
    const char *path = whole != NULL ? whole : input;
    fprintf(file, "%s%s%.*s\n", VERSION_LINE, INPUT_LINE, (int)strcspn(path, "\r\n"), path);
    free(whole);
    const long start = ftell(file);
    const bool is_written =
        parlor_universe_write(universe, "rle+rule", write_stream, NULL, file, NULL) == PARLOR_OK ||
        (ftell(file) == start &&
         parlor_universe_write(universe, "mc+rule", write_stream, NULL, file, NULL) == PARLOR_OK);
    return is_written && fflush(file) == 0 && fsync(fileno(file)) == 0;
}

// Not by output_open, which gives up for the very signals that end a game.
static bool write_file(const char *folder, const parlor_universe *universe, const char *input, int number) {
    char date[LONGEST_DATE] = "";
    char path[PATH_MAX];
    char partial[PATH_MAX + sizeof ".part"];
    const time_t now = time(NULL);
    struct tm when = {0};
    gmtime_r(&now, &when);
    strftime(date, sizeof date, "%Y%m%d-%H%M%S", &when);
    const bool fits = snprintf(path, sizeof path, "%s/%s%s-%ld-%d%s", folder, NAME_START, date,
                               (long)getpid(), number, NAME_END) < PATH_MAX;
    snprintf(partial, sizeof partial, "%s.part", path);
    make_folders(path);
    FILE *file = fits ? fopen(partial, "wx") : NULL;
    bool is_kept = file != NULL && write_contents(file, universe, input);
    is_kept = file != NULL && fclose(file) == 0 && is_kept && rename(partial, path) == 0;
    if (is_kept) {
        report(PROGRAM, path, "the unsaved edits are kept here; the next game offers them");
    } else if (file != NULL) {
        unlink(partial);
    }
    return is_kept;
}

static bool is_in_time(void *deadline, double done) {
    (void)done;
    return seconds_now() < *(const double *)deadline;
}

void recovery_keep(life_recovery *recovery, parlor_history *history) {
    const parlor_universe *present = parlor_history_present(history);
    const char *input = recovery->opening->input;
    char folder[PATH_MAX];
    double deadline = seconds_now() + PATIENCE_SECONDS;
    bool is_whole = true;
    int count = 0;
    find_folder(folder);
    while (is_whole && parlor_history_unsaved(history) != 0) {
        const bool is_there = parlor_history_go_to_unsaved(history, is_in_time, &deadline, NULL) == PARLOR_OK;
        count++;
        is_whole = (write_file(folder, present, input, count) || write_file(".", present, input, count)) &&
                   is_there && parlor_history_mark_saved(history, NULL) == PARLOR_OK;
    }
    if (!is_whole) {
        report(PROGRAM, NULL, "some unsaved edits could not be kept in a recovery file");
    } else if (count > 0) {
        recovery_forget(recovery);
    }
}
