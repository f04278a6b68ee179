#include "yalda/command.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/arguments.h"
#include "common/files.h"
#include "common/report.h"

#define SEE_HELP "see " PROGRAM " --help"

enum { HELP, VERSION, TEXT, TRACE, LOG, SEED, ROUNDS, OPTION_COUNT };

static const option_spec OPTIONS[OPTION_COUNT] = {
    [HELP] = {"help", false, 'h'},  [VERSION] = {"version", false, 0}, [TEXT] = {"text", true, 0},
    [TRACE] = {"trace", false, 0},  [LOG] = {"log", true, 0},          [SEED] = {"seed", true, 0},
    [ROUNDS] = {"rounds", true, 0},
};

static const struct {
    const char *name;
    unsigned options;  // A bit for each that it takes.
    const char *without_path;
} TASKS[TASK_HELP] = {
    [TASK_DECODE] = {"decode", 1 << TEXT | 1 << TRACE, "decode needs the log; use yalda decode LOG [FILE]"},
    [TASK_SCRAMBLE] = {"scramble", 1 << TEXT | 1 << LOG | 1 << SEED | 1 << ROUNDS,
                       "scramble needs a file to write the log to; add --log LOG"},
    [TASK_CHECK] = {"check", 1 << TEXT, "check needs the right answer; use yalda check ANSWER_FILE [FILE]"},
};

void print_usage(void) {
    puts(
        "Usage: yalda decode LOG [FILE] [--trace]\n"
        "       yalda scramble --log LOG [--seed TEXT] [--rounds N] [FILE]\n"
        "       yalda check ANSWER_FILE [FILE]\n"
        "Decode, make and judge Yalda Code puzzles. A verse is shuffled many times, and\n"
        "each shuffle is logged as a line of indices: new[k] = old[line[k]].\n"
        "\n"
        "  yalda decode log.txt text.txt                   print the verse\n"
        "  yalda decode --trace log.txt < text.txt         show each step too\n"
        "  yalda scramble --log sara.log --seed Sara verse.txt > sara.txt\n"
        "  yalda check verse.txt attempt.txt               print correct or wrong\n"
        "\n"
        "The text comes from FILE, --text or standard input, in UTF-8 or UTF-16.\n"
        "      --text TEXT  use TEXT in place of FILE\n"
        "      --trace      print each shuffle as it is undone, and the text after it\n"
        "      --log LOG    write the puzzle's log there\n"
        "      --seed TEXT  the same seed, such as a name, gives the same puzzle\n"
        "      --rounds N   shuffle N times (80 to 100)\n"
        "  -h, --help       print this help\n"
        "      --version    print the version\n"
        "\n"
        "Exit status: 0 for success, 1 for a wrong answer, 2 for an error.");
}

// Reports a fault, in `argument` unless that is NULL, and returns false.
static bool refuse(const char *cause, const char *argument, const char *advice) {
    if (argument != NULL && advice != NULL) {
        report_argument(PROGRAM, cause, argument, advice);
    } else {
        report(PROGRAM, NULL, cause);
    }
    return false;
}

static bool read_task(const char *name, const char *const *values, yalda_task *task) {
    *task = 0;
    while (*task < TASK_HELP && strcmp(name, TASKS[*task].name) != 0) {
        ++*task;
    }
    bool sound = *task < TASK_HELP || refuse("unknown command", name, "use decode, scramble or check");
    for (int i = 0; sound && i < OPTION_COUNT; i++) {
        sound = values[i] == NULL || (TASKS[*task].options >> i & 1) != 0;
        if (!sound) {
            fprintf(stderr, PROGRAM ": --%s does not go with %s; " SEE_HELP "\n", OPTIONS[i].name, name);
        }
    }
    return sound;
}

static bool would_overwrite_verse(const yalda_command *command) {
    struct stat log;
    struct stat verse;
    return command->task == TASK_SCRAMBLE && command->text == NULL && !is_standard_stream(command->path) &&
           (is_standard_stream(command->file) ? fstat(STDIN_FILENO, &verse) : stat(command->file, &verse)) ==
               0 &&
           stat(command->path, &log) == 0 && S_ISREG(log.st_mode) && log.st_dev == verse.st_dev &&
           log.st_ino == verse.st_ino;
}

static bool read_files(yalda_command *command, int count, char *const *operands) {
    const bool writes_path = command->task == TASK_SCRAMBLE;
    int used = 0;
    bool sound = true;
    if (!writes_path && used < count) {
        command->path = operands[used++];
    }
    if (command->text == NULL && used < count) {
        command->file = operands[used++];
    }
    if (command->path == NULL) {
        sound = refuse(TASKS[command->task].without_path, NULL, NULL);
    } else if (used < count) {
        sound = refuse("there is a second text,", operands[used], "give one FILE or --text");
    } else if (!writes_path && command->text == NULL && is_standard_stream(command->path) &&
               is_standard_stream(command->file)) {
        sound = refuse("standard input cannot be both files; give the text as FILE or --text", NULL, NULL);
    } else if (would_overwrite_verse(command)) {
        sound = refuse("the log would replace the verse in", command->path, "give --log another name");
    }
    return sound;
}

static bool read_rounds(const char *text, uint64_t *rounds) {
    return text == NULL ||
           (read_decimal(text, rounds) && *rounds > 0 && *rounds <= PARLOR_YALDA_MOST_ROUNDS) ||
           refuse("--rounds does not take", text, "give a whole number from 1 to a billion");
}

bool command_read(yalda_command *command, int argc, char **argv) {
    const char *values[OPTION_COUNT] = {0};
    const int operands = arguments_read(PROGRAM, OPTIONS, OPTION_COUNT, values, argc, argv);
    bool sound = operands >= 0;
    *command = (yalda_command){
        .task = values[HELP] != NULL ? TASK_HELP : TASK_VERSION,
        .path = values[LOG],
        .text = values[TEXT],
        .seed = values[SEED],
        .trace = values[TRACE] != NULL,
    };
    if (sound && values[HELP] == NULL && values[VERSION] == NULL) {
        sound =
            (operands > 0 || refuse("give a command: decode, scramble or check; " SEE_HELP, NULL, NULL)) &&
            read_task(argv[1], values, &command->task) && read_rounds(values[ROUNDS], &command->rounds) &&
            read_files(command, operands - 1, argv + 2);
    }
    return sound;
}
