#include "common/report.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "common/signals.h"
#include "common/text.h"
#include "files/faults.h"
#include "files/input.h"

#define PLAIN_TO_A_SHELL "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_,/"

static void print_place(const char *program, const char *file, uint64_t line, uint64_t column) {
    fprintf(stderr, "%s: ", program);
    if (file != NULL) {
        print_escaped(stderr, file);
        if (line != 0) {
            fprintf(stderr, ":%" PRIu64, line);
        }
        if (line != 0 && column != 0) {
            fprintf(stderr, ":%" PRIu64, column);
        }
        fputs(": ", stderr);
    }
}

void report(const char *program, const char *file, const char *text) {
    print_place(program, file, 0, 0);
    print_escaped(stderr, text);
    fputc('\n', stderr);
}

// Each flag has the name of the library's option, with '-' for '_'.
static void print_flag(FILE *stream, const char *option, const char *value) {
    fputs(" with --", stream);
    for (const char *at = option; *at != '\0'; at++) {
        fputc(*at == '_' ? '-' : *at, stream);
    }
    if (value != NULL) {
        const bool plain = value[strspn(value, PLAIN_TO_A_SHELL)] == '\0';
        const char *quote = plain ? "" : strchr(value, '\'') != NULL ? "\"" : "'";
        fprintf(stream, " %s", quote);
        print_escaped(stream, value);
        fputs(quote, stream);
    }
}

void print_message(FILE *stream, const parlor_error *error) {
    print_escaped(stream, parlor_error_message(error));
    if (parlor_error_option(error) != NULL) {
        print_flag(stream, parlor_error_option(error), parlor_error_option_value(error));
    }
}

void report_note(const char *program, const char *file, const parlor_error *note) {
    print_place(program, file, parlor_error_line(note), parlor_error_column(note));
    print_message(stderr, note);
    fputc('\n', stderr);
}

void report_error(const char *program, const char *file, parlor_error *error) {
    if (error != NULL) {
        report_note(program, file, error);
        parlor_error_free(error);
    }
}

void report_file(const char *program, const char *file, int fault, parlor_error *error) {
    if (fault != 0) {
        report(program, file, file_fault(fault));
        parlor_error_free(error);
    } else {
        report_error(program, file, error);
    }
}

void report_argument(const char *program, const char *cause, const char *argument, const char *advice) {
    fprintf(stderr, "%s: %s '", program, cause);
    print_escaped(stderr, argument);
    fprintf(stderr, "'; %s\n", advice);
}

void prompt_if_typed(const char *program, const char *path, const char *what) {
    if (is_standard_stream(path) && isatty(STDIN_FILENO)) {
        fprintf(stderr, "%s: type or paste %s, then press Enter and Ctrl-D\n", program, what);
    }
}

int finish_output(const char *program, int status) {
    const bool failed = fflush(stdout) != 0 || ferror(stdout);
    if (failed && status != EXIT_ERROR && !signals_ending()) {
        report(program, "standard output", strerror(errno));
    }
    return failed ? EXIT_ERROR : status;
}
