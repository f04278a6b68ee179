#include "yalda/command.h"

#include <stdio.h>
#include <string.h>

#include "common/arguments.h"
#include "common/files.h"
#include "common/report.h"

#define SEE_HELP "see " PROGRAM " --help"

enum { HELP, VERSION, TEXT, TRACE, LOG, MESSAGE, ROSTER, FOLDER, SEED, ROUNDS, LENIENT, CSV, OPTION_COUNT };

static const option_spec OPTIONS[OPTION_COUNT] = {
    [HELP] = {"help", false, 'h', true},      [VERSION] = {"version", false, 0, true},
    [TEXT] = {"text", true, 0, true},         [TRACE] = {"trace", false, 0, true},
    [LOG] = {"log", true, 0, true},           [MESSAGE] = {"message", false, 0, false},
    [ROSTER] = {"roster", true, 0, false},    [FOLDER] = {"folder", true, 0, false},
    [SEED] = {"seed", true, 0, true},         [ROUNDS] = {"rounds", true, 0, true},
    [LENIENT] = {"lenient", false, 0, false}, [CSV] = {"csv", false, 0, false},
};

static const struct {
    const char *name;
    unsigned options;  // A bit for each that it takes.
} TASKS[TASK_HELP] = {
    [TASK_DECODE] = {"decode", 1 << TEXT | 1 << TRACE},
    [TASK_SCRAMBLE] = {"scramble", 1 << TEXT | 1 << LOG | 1 << MESSAGE | 1 << ROSTER | 1 << FOLDER |
                                       1 << SEED | 1 << ROUNDS},
    [TASK_CHECK] = {"check", 1 << TEXT | 1 << LENIENT},
    [TASK_JUDGE] = {"judge", 1 << LENIENT | 1 << CSV},
};

void print_usage(void) {
    puts(
        "Usage: yalda decode [--trace] [MESSAGE | LOG [FILE]]\n"
        "       yalda scramble (--log LOG | --message | --roster ROSTER --folder FOLDER)\n"
        "                      [--seed TEXT] [--rounds N] [FILE]\n"
        "       yalda check [--lenient] VERSE_FILE [FILE]\n"
        "       yalda judge [--lenient] [--csv] VERSE_FILE [FOLDER | TABLE]\n"
        "Decode, make and judge Yalda Code puzzles. A verse is shuffled many times, and\n"
        "each shuffle is logged as a line of indices: new[k] = old[line[k]].\n"
        "\n"
        "  yalda decode message.txt                        print the verse\n"
        "  yalda decode --trace log.txt text.txt           show each step too\n"
        "  yalda scramble --log sara.log --seed Sara verse.txt > sara.txt\n"
        "  yalda scramble --roster names.csv --folder puzzles verse.txt\n"
        "  yalda check verse.txt attempt.txt               print correct or wrong\n"
        "  yalda judge verse.txt answers                   print everybody's results\n"
        "\n"
        "The text comes from FILE, --text or standard input, in UTF-8 or UTF-16.\n"
        "      --text TEXT      use TEXT in place of FILE\n"
        "      --trace          print each shuffle as it is undone, and the text after it\n"
        "      --log LOG        write the puzzle's log there, and print its text\n"
        "      --message        print both as one message, which survives mail and chat\n"
        "      --roster ROSTER  make a message for each name in ROSTER\n"
        "      --folder FOLDER  write those messages there\n"
        "      --seed TEXT      the same seed, such as a name, gives the same puzzle\n"
        "      --rounds N       shuffle N times (80 to 100)\n"
        "      --lenient        also ignore vowel marks and punctuation in an answer\n"
        "      --csv            print the results as CSV\n"
        "  -h, --help           print this help\n"
        "      --version        print the version\n"
        "\n"
        "Exit status: 0 for success, 1 for a wrong answer to check, 2 for an error.");
}

// These two report a fault, and return false.
static bool refuse(const char *message) {
    report(PROGRAM, NULL, message);
    return false;
}

static bool refuse_argument(const char *cause, const char *argument, const char *advice) {
    report_argument(PROGRAM, cause, argument, advice);
    return false;
}

static bool read_task(const char *name, const char *const *values, yalda_task *task) {
    *task = 0;
    while (*task < TASK_HELP && strcmp(name, TASKS[*task].name) != 0) {
        ++*task;
    }
    bool sound =
        *task < TASK_HELP ||
        refuse_argument("unknown command", name, "use decode, scramble or check, or judge for many answers");
    for (int i = 0; sound && i < OPTION_COUNT; i++) {
        sound = values[i] == NULL || (TASKS[*task].options >> i & 1) != 0;
        if (!sound) {
            fprintf(stderr, PROGRAM ": --%s does not go with %s; " SEE_HELP "\n", OPTIONS[i].name, name);
        }
    }
    return sound;
}

static bool read_files(yalda_command *command, int count, char *const *operands) {
    int used = 0;
    if (command->task != TASK_SCRAMBLE && used < count) {
        command->path = operands[used++];
    }
    if (command->text == NULL && used < count) {
        command->file = operands[used++];
    }
    const char *advice =
        command->task == TASK_JUDGE ? "give one folder or table of answers" : "give one FILE or --text";
    return used == count || refuse_argument("there is a second text,", operands[used], advice);
}

// Whether `other` and the text would both be standard input.
static bool shares_input(const yalda_command *command, const char *other) {
    return command->text == NULL && is_standard_stream(command->file) && is_standard_stream(other);
}

static bool can_scramble(const yalda_command *command) {
    const bool has_roster = command->roster != NULL;
    const int outputs = (command->path != NULL) + (command->message || has_roster);
    bool sound = true;
    if (has_roster != (command->folder != NULL)) {
        sound = refuse("--roster and --folder go together; give the names, and a folder for their messages");
    } else if (outputs == 0) {
        sound = refuse(
            "scramble needs a place for the log; add --log LOG, or --message to print it with the text");
    } else if (outputs > 1) {
        sound = refuse("a message holds its own log; leave out --log");
    } else if (has_roster && shares_input(command, command->roster)) {
        sound = refuse("standard input cannot be both files; give the verse as FILE or --text");
    } else if (command->path != NULL && command->text == NULL &&
               would_replace(command->path, command->file)) {
        sound =
            refuse_argument("the log would replace the verse in", command->path, "give --log another name");
    }
    return sound;
}

static bool has_files(const yalda_command *command) {
    bool sound = true;
    if (command->task == TASK_SCRAMBLE) {
        sound = can_scramble(command);
    } else if (command->task == TASK_DECODE && command->text == NULL && command->file == NULL) {
        sound = true;  // It may be a message, which holds the text too.
    } else if (command->path == NULL) {
        sound =
            refuse(command->task == TASK_DECODE ? "decode needs the log; use yalda decode LOG [FILE]"
                                                : "the right answer is needed; give the verse's file first");
    } else if (shares_input(command, command->path)) {
        sound = refuse("standard input cannot be both files; name one of them");
    }
    return sound;
}

static bool read_rounds(const char *text, uint64_t *rounds) {
    return text == NULL ||
           (read_decimal(text, rounds) && *rounds > 0 && *rounds <= PARLOR_YALDA_MOST_ROUNDS) ||
           refuse_argument("--rounds does not take", text, "give a whole number from 1 to a billion");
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
        .roster = values[ROSTER],
        .folder = values[FOLDER],
        .trace = values[TRACE] != NULL,
        .message = values[MESSAGE] != NULL,
        .lenient = values[LENIENT] != NULL,
        .csv = values[CSV] != NULL,
    };
    if (sound && values[HELP] == NULL && values[VERSION] == NULL) {
        sound = (operands > 0 || refuse("give a command: decode, scramble, check or judge; " SEE_HELP)) &&
                read_task(argv[1], values, &command->task) && read_rounds(values[ROUNDS], &command->rounds) &&
                read_files(command, operands - 1, argv + 2) && has_files(command);
    }
    return sound;
}
