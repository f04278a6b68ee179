// yalda: decodes, makes and judges the puzzles of the Yalda Code contest.

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "common/arguments.h"
#include "common/files.h"
#include "common/report.h"
#include "parlor.h"
#include "yalda/command.h"
#include "yalda/texts.h"

// NULL after a message.
static parlor_yalda_log *read_log(const char *path, bool keep_steps) {
    input_file input;
    parlor_yalda_log *log = NULL;
    parlor_error *error = NULL;
    prompt_if_typed(PROGRAM, path, "the log");
    if (input_open(&input, path) == 0) {
        parlor_yalda_log_read(input_read, &input, keep_steps, &log, &error);
    }
    report_file(PROGRAM, input.name, input.fault, error);
    input_close(&input);
    return log;
}

static bool print_step(void *context, uint64_t round, const uint32_t *indices, size_t length,
                       const parlor_yalda_text *text) {
    (void)context;
    printf("undo %" PRIu64 ":", round);
    for (size_t i = 0; i < length; i++) {
        printf(" %" PRIu32, indices[i]);
    }
    fputs(" -> \"", stdout);
    return print_text(text, parlor_yalda_text_to_visible, "\"\n") && !ferror(stdout);
}

static bool print_steps(const parlor_yalda_text *scrambled, const parlor_yalda_log *log) {
    parlor_error *error = NULL;
    const parlor_status status = parlor_yalda_steps(scrambled, log, print_step, NULL, &error);
    if (status == PARLOR_ERROR_CANCELLED) {
        // The step that failed has its own message.
        parlor_error_free(error);
    } else {
        report_error(PROGRAM, NULL, error);
    }
    return status == PARLOR_OK;
}

static int decode(const yalda_command *command) {
    const char *name = NULL;
    const char *note = NULL;
    parlor_error *error = NULL;
    parlor_yalda_text *verse = NULL;
    parlor_yalda_log *log = read_log(command->path, command->trace);
    parlor_yalda_text *scrambled = log != NULL ? read_text(command->text, command->file, &name) : NULL;
    bool done = scrambled != NULL && parlor_yalda_decode(scrambled, log, &verse, &note, &error) == PARLOR_OK;
    report_error(PROGRAM, name, error);
    if (note != NULL) {
        report(PROGRAM, name, note);
    }
    done = done && (!command->trace || print_steps(scrambled, log));
    done = done && print_text(verse, parlor_yalda_text_to_utf8, "\n");
    parlor_yalda_text_free(verse);
    parlor_yalda_text_free(scrambled);
    parlor_yalda_log_free(log);
    return done ? EXIT_OK : EXIT_ERROR;
}

// A log is of no use without its text, so it replaces the old one only once both are written.
static bool write_puzzle(const yalda_command *command, const parlor_yalda_text *verse, const char *name,
                         const char *seed) {
    output_file log;
    parlor_error *error = NULL;
    parlor_yalda_text *puzzle = NULL;
    if (output_open(&log, command->path) == 0) {
        parlor_yalda_scramble(verse, seed, strlen(seed), command->rounds, output_write, &log, &puzzle,
                              &error);
    }
    const bool done = puzzle != NULL && output_flush(&log) == 0 &&
                      print_text(puzzle, parlor_yalda_text_to_utf8, "\n") && fflush(stdout) == 0 &&
                      output_commit(&log) == 0;
    output_abandon(&log);
    report_file(PROGRAM, log.fault != 0 ? log.name : name, log.fault, error);
    parlor_yalda_text_free(puzzle);
    return done;
}

static int scramble(const yalda_command *command) {
    char chosen[24];
    const char *name = NULL;
    snprintf(chosen, sizeof chosen, "%" PRIu64, seed_from_clock());
    parlor_yalda_text *verse = read_text(command->text, command->file, &name);
    const bool done =
        verse != NULL && write_puzzle(command, verse, name, command->seed != NULL ? command->seed : chosen);
    if (done && command->seed == NULL) {
        fprintf(stderr, PROGRAM ": to make this puzzle again, add --seed %s\n", chosen);
    }
    parlor_yalda_text_free(verse);
    return done ? EXIT_OK : EXIT_ERROR;
}

static int check(const yalda_command *command) {
    const char *verse_name = NULL;
    const char *attempt_name = NULL;
    parlor_error *error = NULL;
    bool correct = false;
    int status = EXIT_ERROR;
    parlor_yalda_text *verse = read_text(NULL, command->path, &verse_name);
    parlor_yalda_text *attempt =
        verse != NULL ? read_text(command->text, command->file, &attempt_name) : NULL;
    if (attempt != NULL && parlor_yalda_check(verse, attempt, &correct, &error) == PARLOR_OK) {
        puts(correct ? "correct" : "wrong");
        status = correct ? EXIT_OK : EXIT_NEGATIVE;
    }
    report_error(PROGRAM, verse_name, error);
    parlor_yalda_text_free(attempt);
    parlor_yalda_text_free(verse);
    return status;
}

int main(int argc, char **argv) {
    yalda_command command;
    int status = EXIT_OK;
    if (!command_read(&command, argc, argv)) {
        status = EXIT_ERROR;
    } else if (command.task == TASK_DECODE) {
        status = decode(&command);
    } else if (command.task == TASK_SCRAMBLE) {
        status = scramble(&command);
    } else if (command.task == TASK_CHECK) {
        status = check(&command);
    } else if (command.task == TASK_HELP) {
        print_usage();
    } else {
        printf(PROGRAM " (Parlor) %s\n", parlor_version());
    }
    return finish_output(PROGRAM, status);
}
