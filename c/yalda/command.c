#include "yalda/command.h"

#include <string.h>

#include "common/files.h"
#include "common/flags.h"
#include "common/report.h"

static const char *const TASKS[TASK_NONE] = {"decode", "scramble", "check", "judge"};

static const char USAGE[] =
    "Usage: yalda decode [OPTIONS] [MESSAGE | LOG [FILE]]\n"
    "       yalda scramble (--log LOG | --message | --roster FILE --folder DIR)\n"
    "                      [OPTIONS] [FILE]\n"
    "       yalda check [OPTIONS] VERSE_FILE [FILE]\n"
    "       yalda judge [OPTIONS] VERSE_FILE [FOLDER | TABLE]\n"
    "Decode, make and judge Yalda Code puzzles. A verse is shuffled many times, and\n"
    "each shuffle is logged as a line of indices: new[k] = old[line[k]].\n"
    "\n"
    "  yalda decode message.txt                        print the verse\n"
    "  yalda decode --trace log.txt text.txt           show each step too\n"
    "  yalda scramble --log sara.log --seed Sara verse.txt > sara.txt\n"
    "  yalda scramble --roster names.csv --folder puzzles verse.txt\n"
    "  yalda check verse.txt attempt.txt               print correct or wrong\n"
    "  yalda judge --roster names.csv verse.txt answers.csv";

static const char *flag_rounds(const char *text, void *field) {
    const bool sound = flag_positive(text, field) == NULL && *(uint64_t *)field <= PARLOR_YALDA_MOST_ROUNDS;
    return sound ? NULL : "give a whole number from 1 to a billion";
}

#define INTO(field) .offset = offsetof(yalda_command, field)

static const flag_row FLAGS[] = {
    {"text", "TEXT", "use TEXT in place of FILE or standard input", flag_text, INTO(text),
     .heading = "The text:", .commands = "decode scramble check"},
    {"trace", NULL, "print each shuffle as it is undone, and the text after it", flag_switch, INTO(trace),
     .commands = "decode"},
    {"log", "FILE", "write the puzzle's log there, and print its text", flag_text, INTO(path),
     .heading = "Making puzzles:", .excludes = "message roster", .commands = "scramble"},
    {"message", NULL, "print both as one message, which survives mail and chat", flag_switch, INTO(message),
     .commands = "scramble"},
    {"roster", "FILE",
     "make a message for each name in FILE; with judge, list who did not answer and who is not in it",
     flag_text, INTO(roster), .commands = "scramble judge"},
    {"folder", "DIR", "write those messages there", flag_text, INTO(folder), .commands = "scramble"},
    {"short", NULL, "keep each within Telegram's 4,096 characters, with its log in a file beside it",
     flag_switch, INTO(is_short), .needs = "roster", .commands = "scramble"},
    {"language", "CODE", "write messages in fa or en (as the verse is)", flag_text, INTO(language),
     .choices = "fa en", .needs = "message roster", .commands = "scramble"},
    {"seed", "TEXT", "the same seed, such as a name, gives the same puzzle", flag_text, INTO(seed),
     .commands = "scramble"},
    {"rounds", "N", "shuffle N times (80 to 100)", flag_rounds, INTO(rounds), .commands = "scramble"},
    {"lenient", NULL, "also forgive an alef that lacks its madda", flag_switch, INTO(lenient),
     .heading = "Judging, which forgives spaces, punctuation and vowel marks:", .commands = "check judge"},
    {"exact", NULL, "forgive nothing", flag_switch, INTO(exact), .excludes = "lenient",
     .commands = "check judge"},
    {"csv", NULL, "print the results as CSV", flag_switch, INTO(csv), .commands = "judge"},
    {"roster-columns", "LIST", "the roster's names", flag_text, INTO(roster_columns),
     .heading = "Choosing columns, by label or by number, as in first,last or 2,3:", .needs = "roster"},
    {"name-columns", "LIST", "the names in the table of answers", flag_text, INTO(name_columns),
     .commands = "judge"},
    {"answer-column", "LABEL", "its answers", flag_text, INTO(answer_column), .commands = "judge"},
    {"time-column", "LABEL", "its times, which rank the right answers; or none", flag_text, INTO(time_column),
     .commands = "judge"},
};

static const program_syntax SYNTAX = {
    .name = PROGRAM,
    .usage = USAGE,
    .closing = "Exit status: 0 for success, 1 for a wrong answer to check, 2 for an error.",
    .commands = "decode scramble check judge",
    .flags = FLAGS,
    .count = sizeof FLAGS / sizeof *FLAGS,
};

// These two report a fault, and return false.
static bool refuse(const char *message) {
    report(PROGRAM, NULL, message);
    return false;
}

static bool refuse_argument(const char *cause, const char *argument, const char *advice) {
    report_argument(PROGRAM, cause, argument, advice);
    return false;
}

static bool read_task(const char *name, yalda_task *task) {
    *task = 0;
    while (*task < TASK_NONE && strcmp(name, TASKS[*task]) != 0) {
        ++*task;
    }
    return *task < TASK_NONE || refuse_argument("unknown command", name,
                                                "use decode, scramble or check, or judge for many answers");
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

static int count_standard_inputs(const yalda_command *command) {
    return (command->text == NULL && is_standard_stream(command->file)) +
           (command->task != TASK_SCRAMBLE && is_standard_stream(command->path)) +
           (command->roster != NULL && is_standard_stream(command->roster));
}

static bool can_scramble(const yalda_command *command) {
    const bool has_roster = command->roster != NULL;
    bool sound = true;
    if (has_roster != (command->folder != NULL)) {
        sound = refuse("--roster and --folder go together; give the names, and a folder for their messages");
    } else if (command->path == NULL && !command->message && !has_roster) {
        sound = refuse(
            "scramble needs a place for the log; add --log LOG, or --message to print it with the text");
    } else if (count_standard_inputs(command) > 1) {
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
    } else if (count_standard_inputs(command) > 1) {
        sound = refuse("standard input cannot be both files; name one of them");
    }
    return sound;
}

bool command_read(yalda_command *command, int argc, char **argv) {
    command_line line;
    *command = (yalda_command){.task = TASK_NONE};
    bool sound = flags_read(&line, &SYNTAX, command, argc, argv);
    if (sound && !line.is_answered) {
        sound = (line.operand_count > 0 ||
                 refuse("give a command: decode, scramble, check or judge; see " PROGRAM " --help")) &&
                read_task(line.operands[0], &command->task) &&
                read_files(command, line.operand_count - 1, line.operands + 1) && has_files(command);
    }
    return sound;
}
