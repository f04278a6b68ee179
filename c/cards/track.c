#include "cards/track.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "cards/list.h"
#include "common/files.h"
#include "common/report.h"
#include "common/signals.h"

#define BLANKS " \t\r\n"

// The lines that were typed with no mistake, and the evening that they make.
typedef struct {
    char *lines;
    size_t length;
    parlor_evening *evening;
} typing;

// NULL after a message.
static parlor_evening *read_evening(const char *path, const char **name) {
    size_t length = 0;
    parlor_evening *evening = NULL;
    parlor_error *error = NULL;
    char *bytes = read_file(path, "one hand a line", name, &length);
    if (bytes != NULL) {
        parlor_evening_load(bytes, length, &evening, &error);
    }
    report_error(PROGRAM, *name, error);
    free(bytes);
    return evening;
}

static bool write_aside(void *context, const void *bytes, size_t length) {
    (void)context;
    return fwrite(bytes, 1, length, stderr) == length;
}

// Makes the evening that of the first `length` bytes, unless they hold a mistake. The lines are read
// together, since the first may be a header.
static bool reread(typing *typed, size_t length, parlor_error **error) {
    parlor_evening *evening = NULL;
    const bool done = parlor_evening_load_typed(typed->lines, length, &evening, error) == PARLOR_OK;
    if (done) {
        parlor_evening_free(typed->evening);
        typed->evening = evening;
        typed->length = length;
    }
    return done;
}

// Keeps `line` and shows its hand, or says what is wrong with it.
static void take_line(typing *typed, const char *line, size_t length) {
    parlor_error *error = NULL;
    char *lines = realloc(typed->lines, typed->length + length);
    if (lines != NULL) {
        typed->lines = lines;
        memcpy(lines + typed->length, line, length);
    }
    if (lines != NULL && reread(typed, typed->length + length, &error)) {
        parlor_evening_write(typed->evening, "last", false, write_aside, NULL, NULL);
    } else {
        report_file(PROGRAM, NULL, lines == NULL ? ENOMEM : 0, error);
        report(PROGRAM, NULL, "that line was not counted; type it again");
    }
}

static void take_back(typing *typed) {
    const size_t end = typed->length;
    size_t start = end > 0 ? end - 1 : 0;
    while (start > 0 && typed->lines[start - 1] != '\n') {
        start--;
    }
    if (end > 0 && reread(typed, start, NULL)) {
        typed->lines[end - 1] = '\0';
        report_argument(PROGRAM, "took back", typed->lines + start, "type it again, or go on");
    } else {
        report(PROGRAM, NULL, "there is nothing to take back");
    }
}

static void obey(typing *typed, const char *line, size_t length) {
    const char *word = line + strspn(line, BLANKS);
    if (strncasecmp(word, "undo", 4) == 0 && word[4 + strspn(word + 4, BLANKS)] == '\0') {
        take_back(typed);
    } else if (*word != '\0') {
        take_line(typed, line, length);
    }
}

// Ctrl-C ends the evening as Ctrl-D does, and so does a lost terminal. NULL after a message.
static parlor_evening *type_evening(void) {
    typing typed = {0};
    char *line = NULL;
    size_t capacity = 0;
    ssize_t length = 1;
    const int wakeup = signals_open_wakeup();
    signals_catch(SIGNALS_STOP);
    report(PROGRAM, NULL,
           "type one hand a line, such as 5 9 J or Sara: 5 9 J; undo takes one back, and Ctrl-D ends");
    while (length > 0 && !signals_ending()) {
        if (signals_sleep(wakeup, STDIN_FILENO, FOR_EVER) &&
            (length = getline(&line, &capacity, stdin)) > 0) {
            obey(&typed, line, (size_t)length);
        }
    }
    if (typed.evening == NULL) {
        report(PROGRAM, NULL, "no hand was typed");
    }
    signals_close_wakeup(wakeup);
    free(line);
    free(typed.lines);
    return typed.evening;
}

static bool print_evening(const parlor_evening *evening, const char *name, const track_options *options) {
    const char *format = options->csv ? "excel" : options->json ? "json" : "text";
    output_file output;
    parlor_error *error = NULL;
    const bool done = output_open(&output, NULL) == 0 &&
                      parlor_evening_write(evening, format, options->standings, output_write, &output,
                                           &error) == PARLOR_OK &&
                      output_commit(&output) == 0;
    output_abandon(&output);
    report_file(PROGRAM, output.fault != 0 ? output.name : name, output.fault, error);
    return done;
}

bool track(const char *path, const track_options *options) {
    const char *name = NULL;
    const bool is_typed = is_standard_stream(path) && isatty(STDIN_FILENO);
    parlor_evening *evening = is_typed ? type_evening() : read_evening(path, &name);
    for (size_t i = 0; parlor_evening_note(evening, i) != NULL; i++) {
        report_note(PROGRAM, name, parlor_evening_note(evening, i));
    }
    const bool done = evening != NULL && print_evening(evening, name, options);
    if (!done && is_typed && options->standings && parlor_evening_count(evening) > 0) {
        // The hands have no players, and are kept nowhere else.
        print_evening(evening, name, &(track_options){.csv = options->csv, .json = options->json});
    }
    parlor_evening_free(evening);
    return done;
}
