// yalda: decodes, makes and judges the puzzles of the Yalda Code contest.

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "common/files.h"
#include "common/report.h"
#include "common/values.h"
#include "parlor.h"
#include "yalda/command.h"
#include "yalda/contest.h"
#include "yalda/texts.h"

typedef struct {
    parlor_yalda_log *log;
    parlor_yalda_text *text;
    const char *name;  // Of the file that has the text.
    const char *note;  // A doubt about the text, or NULL.
    bool is_message;
} yalda_puzzle;

// Reads the log. Unless the command gives the text apart, the file may be a message that has that too.
static bool read_log(const yalda_command *command, yalda_puzzle *puzzle) {
    const bool may_be_message = command->text == NULL && command->file == NULL;
    input_file input;
    parlor_error *error = NULL;
    parlor_status status = PARLOR_ERROR_IO;
    prompt_if_typed(PROGRAM, command->path, may_be_message ? "the message" : "the log");
    if (input_open(&input, command->path) == 0 && may_be_message) {
        status = parlor_yalda_message_read(input_read, &input, command->trace, &puzzle->log, &puzzle->text,
                                           &puzzle->note, &error);
    } else if (input.fault == 0) {
        status = parlor_yalda_log_read(input_read, &input, command->trace, &puzzle->log, &error);
    }
    puzzle->name = input.name;
    puzzle->is_message = puzzle->text != NULL;
    report_file(PROGRAM, input.name, input.fault, error);
    input_close(&input);
    return status == PARLOR_OK;
}

// Returns false after a message.
static bool read_puzzle(const yalda_command *command, yalda_puzzle *puzzle) {
    if (read_log(command, puzzle) && !puzzle->is_message) {
        if (command->text == NULL && command->file == NULL && is_standard_stream(command->path)) {
            report(PROGRAM, NULL,
                   "decode needs the log and the text, and standard input cannot be both files; give a whole "
                   "message, or use yalda decode LOG FILE");
        } else if (puzzle->log == NULL) {
            report(PROGRAM, puzzle->name, "the file is empty; give a message or a log");
        } else {
            puzzle->text = read_text(command->text, command->file, &puzzle->name);
        }
    }
    return puzzle->text != NULL;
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
    yalda_puzzle puzzle = {0};
    parlor_error *error = NULL;
    parlor_yalda_text *verse = NULL;
    bool done = read_puzzle(command, &puzzle) &&
                parlor_yalda_decode(puzzle.text, puzzle.log, &verse, puzzle.is_message ? NULL : &puzzle.note,
                                    &error) == PARLOR_OK;
    report_error(PROGRAM, puzzle.name, error);
    if (puzzle.note != NULL) {
        report(PROGRAM, puzzle.name, puzzle.note);
    }
    done = done && (!command->trace || print_steps(puzzle.text, puzzle.log)) && print_line(verse);
    parlor_yalda_text_free(verse);
    parlor_yalda_text_free(puzzle.text);
    parlor_yalda_log_free(puzzle.log);
    return done ? EXIT_OK : EXIT_ERROR;
}

// A log is of no use without its text, so it replaces the old one only once both are written.
static bool write_puzzle(const yalda_command *command, const parlor_yalda_text *verse, const char *name,
                         const char *seed) {
    output_file log;
    parlor_error *error = NULL;
    parlor_yalda_text *puzzle = NULL;
    if (output_open_verbatim(&log, command->path) == 0) {
        parlor_yalda_scramble(verse, seed, strlen(seed), command->rounds, output_write, &log, &puzzle,
                              &error);
    }
    const bool done = puzzle != NULL && output_flush(&log) == 0 && print_line(puzzle) &&
                      fflush(stdout) == 0 && output_commit(&log) == 0;
    output_abandon(&log);
    report_file(PROGRAM, log.fault != 0 ? log.name : name, log.fault, error);
    if (done && parlor_yalda_text_mail_hazard(puzzle) != NULL) {
        fprintf(stderr, PROGRAM ": %s; send it as a file, or use --message in place of --log\n",
                parlor_yalda_text_mail_hazard(puzzle));
    }
    parlor_yalda_text_free(puzzle);
    return done;
}

static bool print_message_of(const yalda_command *command, const parlor_yalda_text *verse, const char *name,
                             const char *seed) {
    output_file output;
    parlor_error *error = NULL;
    const bool done =
        output_open(&output, NULL) == 0 &&
        parlor_yalda_message_write_in(verse, seed, strlen(seed), command->rounds, command->language,
                                      output_write, &output, &error) == PARLOR_OK &&
        output_commit(&output) == 0;
    output_abandon(&output);
    report_file(PROGRAM, output.fault != 0 ? output.name : name, output.fault, error);
    return done;
}

static int scramble(const yalda_command *command) {
    char chosen[24];
    const char *name = NULL;
    const char *seed = command->seed != NULL ? command->seed : chosen;
    bool done = false;
    snprintf(chosen, sizeof chosen, "%" PRIu64, seed_from_clock());
    parlor_yalda_text *verse = read_text(command->text, command->file, &name);
    if (verse != NULL && command->roster != NULL) {
        done = write_messages(command, verse, name);
    } else if (verse != NULL) {
        done = command->message ? print_message_of(command, verse, name, seed)
                                : write_puzzle(command, verse, name, seed);
        if (done && command->seed == NULL) {
            fprintf(stderr, PROGRAM ": to make this puzzle again, add --seed %s\n", chosen);
        }
    }
    parlor_yalda_text_free(verse);
    return done ? EXIT_OK : EXIT_ERROR;
}

static int check(const yalda_command *command) {
    const char *verse_name = NULL;
    const char *attempt_name = NULL;
    parlor_error *difference = NULL;
    parlor_error *error = NULL;
    int status = EXIT_ERROR;
    parlor_yalda_text *verse = read_text(NULL, command->path, &verse_name);
    parlor_yalda_text *attempt =
        verse != NULL ? read_text(command->text, command->file, &attempt_name) : NULL;
    if (attempt != NULL && command->exact) {
        parlor_yalda_compare_exact(verse, attempt, &difference, &error);
    } else if (attempt != NULL) {
        parlor_yalda_compare(verse, attempt, command->lenient, &difference, &error);
    }
    if (attempt != NULL && error == NULL) {
        puts(difference == NULL ? "correct" : "wrong");
        status = difference == NULL ? EXIT_OK : EXIT_NEGATIVE;
    }
    report_error(PROGRAM, attempt_name, difference);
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
    } else if (command.task == TASK_JUDGE) {
        status = judge(&command) ? EXIT_OK : EXIT_ERROR;
    }
    return finish_output(PROGRAM, status);
}
