#include "life/flags.h"

#include <getopt.h>
#include <stdint.h>
#include <stdio.h>

#include "common/files.h"
#include "common/report.h"

#define SEE_HELP "see " PROGRAM " --help"
#define SET_OF(flag) (UINT64_C(1) << (flag))
#define REPORTS (SET_OF(FLAG_INFO) | SET_OF(FLAG_IDENTIFY) | SET_OF(FLAG_CENSUS) | SET_OF(FLAG_POPULATIONS))

// getopt_long returns OPERAND for a file, and FIRST_CODE plus the flag for a long option.
enum { OPERAND = 1, FIRST_CODE = 256 };

static const struct {
    const char *name;
    int has_value;
    char letter;
} FLAGS[FLAG_COUNT] = {
    [FLAG_HELP] = {"help", no_argument, 'h'},
    [FLAG_VERSION] = {"version", no_argument, 0},
    [FLAG_GENERATIONS] = {"generations", required_argument, 'g'},
    [FLAG_OUTPUT] = {"output", required_argument, 'o'},
    [FLAG_FORMAT] = {"format", required_argument, 0},
    [FLAG_INFO] = {"info", no_argument, 0},
    [FLAG_IDENTIFY] = {"identify", no_argument, 0},
    [FLAG_CENSUS] = {"census", no_argument, 0},
    [FLAG_POPULATIONS] = {"populations", no_argument, 0},
    [FLAG_JSON] = {"json", no_argument, 0},
    [FLAG_LIMIT] = {"limit", required_argument, 0},
    [FLAG_SOUPS] = {"soups", required_argument, 0},
    [FLAG_CELL_SIZE] = {"cell-size", required_argument, 0},
    [FLAG_PICTURE_SIZE] = {"picture-size", required_argument, 0},
    [FLAG_FRAME_STEP] = {"frame-step", required_argument, 0},
    [FLAG_FRAME_RATE] = {"frame-rate", required_argument, 0},
    [FLAG_BOARD] = {"board", required_argument, 0},
    [FLAG_RULE] = {"rule", required_argument, 0},
    [FLAG_READ_AS] = {"read-as", required_argument, 0},
    [FLAG_LIVE] = {"live", required_argument, 0},
    [FLAG_RANDOM] = {"random", no_argument, 0},
    [FLAG_DENSITY] = {"density", required_argument, 0},
    [FLAG_SEED] = {"seed", required_argument, 0},
    [FLAG_ENGINE] = {"engine", required_argument, 0},
    [FLAG_THREADS] = {"threads", required_argument, 0},
    [FLAG_MEMORY] = {"memory", required_argument, 0},
    [FLAG_SPEED] = {"speed", required_argument, 0},
    [FLAG_PAUSED] = {"paused", no_argument, 0},
    [FLAG_UNICODE] = {"unicode", no_argument, 0},
};

// A flag needs one of `needs`, if that names any, and goes with none of `excludes`.
static const struct {
    flag which;
    uint64_t needs;
    uint64_t excludes;
} RELATIONS[] = {
    {FLAG_INFO, 0, REPORTS},
    {FLAG_IDENTIFY, 0, REPORTS},
    {FLAG_CENSUS, 0, REPORTS},
    {FLAG_POPULATIONS, SET_OF(FLAG_GENERATIONS), SET_OF(FLAG_JSON)},
    {FLAG_JSON, SET_OF(FLAG_INFO) | SET_OF(FLAG_IDENTIFY) | SET_OF(FLAG_CENSUS), 0},
    {FLAG_LIMIT, SET_OF(FLAG_IDENTIFY) | SET_OF(FLAG_CENSUS), 0},
    {FLAG_SOUPS, SET_OF(FLAG_CENSUS), SET_OF(FLAG_GENERATIONS)},
    {FLAG_SOUPS, SET_OF(FLAG_RANDOM), SET_OF(FLAG_FORMAT)},
    {FLAG_RANDOM, 0, SET_OF(FLAG_READ_AS) | SET_OF(FLAG_LIVE)},
    {FLAG_DENSITY, SET_OF(FLAG_RANDOM), 0},
    {FLAG_SEED, SET_OF(FLAG_RANDOM), 0},
};

const char *flag_name(flag which) { return FLAGS[which].name; }

// The flag that getopt_long means by `code`, or FLAG_COUNT.
static flag flag_of(int code) {
    flag found = FLAG_COUNT;
    for (flag each = 0; each < FLAG_COUNT; each++) {
        if (code == FIRST_CODE + (int)each || (code != 0 && code == FLAGS[each].letter)) {
            found = each;
        }
    }
    return found;
}

static bool take_file(life_flags *flags, const char *file) {
    const bool first = flags->file == NULL;
    if (first) {
        flags->file = file;
    } else {
        report_argument(PROGRAM, "there is a second file,", file, "give one pattern at a time");
    }
    return first;
}

// `typed` is the argument that getopt_long was looking at.
static void report_misuse(int code, const char *typed) {
    if (code == ':') {
        report_argument(PROGRAM, "a value must follow", typed, SEE_HELP);
    } else if (optopt >= FIRST_CODE) {
        report_argument(PROGRAM, "no value goes with the option in", typed, SEE_HELP);
    } else {
        report_argument(PROGRAM, "unknown option", typed, SEE_HELP);
    }
}

static bool take_arguments(life_flags *flags, int argc, char **argv) {
    struct option table[FLAG_COUNT + 1] = {{0}};
    for (flag each = 0; each < FLAG_COUNT; each++) {
        table[each] = (struct option){FLAGS[each].name, FLAGS[each].has_value, NULL, FIRST_CODE + (int)each};
    }
    bool sound = true;
    int code = 0;
    for (int at = optind; sound && (code = getopt_long(argc, argv, "-:g:o:h", table, NULL)) != -1;
         at = optind) {
        const flag which = flag_of(code);
        if (which != FLAG_COUNT) {
            flags->value[which] = FLAGS[which].has_value ? optarg : "";
        } else if (code == OPERAND) {
            sound = take_file(flags, optarg);
        } else {
            report_misuse(code, argv[at]);
            sound = false;
        }
    }
    // Whatever follows "--" is a file.
    for (int at = optind; sound && at < argc; at++) {
        sound = take_file(flags, argv[at]);
    }
    return sound;
}

// Reports "--which relation --a or --b; advice".
static void report_relation(flag which, const char *relation, uint64_t others, const char *advice) {
    const char *joint = relation;
    fprintf(stderr, PROGRAM ": --%s", flag_name(which));
    for (flag each = 0; each < FLAG_COUNT; each++) {
        if (others & SET_OF(each)) {
            fprintf(stderr, " %s --%s", joint, flag_name(each));
            joint = "or";
        }
    }
    fprintf(stderr, "; %s\n", advice);
}

static bool go_together(const life_flags *flags) {
    uint64_t given = 0;
    for (flag each = 0; each < FLAG_COUNT; each++) {
        given |= flags->value[each] != NULL ? SET_OF(each) : 0;
    }
    bool sound = true;
    for (size_t i = 0; sound && i < sizeof RELATIONS / sizeof RELATIONS[0]; i++) {
        const flag which = RELATIONS[i].which;
        const uint64_t clashes = given & RELATIONS[i].excludes & ~SET_OF(which);
        const bool lacking = RELATIONS[i].needs != 0 && (given & RELATIONS[i].needs) == 0;
        sound = flags->value[which] == NULL || (clashes == 0 && !lacking);
        if (!sound && clashes != 0) {
            report_relation(which, "does not go with", clashes, "leave one out");
        } else if (!sound) {
            report_relation(which, "needs", RELATIONS[i].needs, SEE_HELP);
        }
    }
    if (sound && flags->value[FLAG_RANDOM] != NULL && flags->file != NULL) {
        report_argument(PROGRAM, "--random does not go with the file", flags->file, "leave one out");
        sound = false;
    } else if (sound && (given & REPORTS) != 0 && flags->value[FLAG_FORMAT] != NULL &&
               is_standard_stream(flags->value[FLAG_OUTPUT])) {
        report_relation(FLAG_FORMAT, "cannot share standard output with", given & REPORTS,
                        "add -o FILE for the pattern");
        sound = false;
    }
    return sound;
}

bool flags_read(life_flags *flags, int argc, char **argv) {
    *flags = (life_flags){0};
    return take_arguments(flags, argc, argv) &&
           (flags->value[FLAG_HELP] != NULL || flags->value[FLAG_VERSION] != NULL || go_together(flags));
}
