#include "life/flags.h"

#include <stdint.h>
#include <stdio.h>

#include "common/arguments.h"
#include "common/files.h"
#include "common/report.h"

#define SEE_HELP "see " PROGRAM " --help"
#define SET_OF(flag) (UINT64_C(1) << (flag))
#define REPORTS                                                                                   \
    (SET_OF(FLAG_INFO) | SET_OF(FLAG_IDENTIFY) | SET_OF(FLAG_CENSUS) | SET_OF(FLAG_POPULATIONS) | \
     SET_OF(FLAG_FIND) | SET_OF(FLAG_COMPARE))

static const option_spec FLAGS[FLAG_COUNT] = {
    [FLAG_HELP] = {"help", false, 'h', true},
    [FLAG_VERSION] = {"version", false, 0, true},
    [FLAG_GENERATIONS] = {"generations", true, 'g', true},
    [FLAG_OUTPUT] = {"output", true, 'o', true},
    [FLAG_FORMAT] = {"format", true, 0, true},
    [FLAG_INFO] = {"info", false, 0, true},
    [FLAG_IDENTIFY] = {"identify", false, 0, true},
    [FLAG_CENSUS] = {"census", false, 0, true},
    [FLAG_POPULATIONS] = {"populations", false, 0, true},
    [FLAG_FIND] = {"find", true, 0, false},
    [FLAG_COMPARE] = {"compare", true, 0, false},
    [FLAG_JSON] = {"json", false, 0, true},
    [FLAG_LIMIT] = {"limit", true, 0, true},
    [FLAG_MAX_POPULATION] = {"max-population", true, 0, false},
    [FLAG_DYNAMICS] = {"dynamics", false, 0, false},
    [FLAG_SOUPS] = {"soups", true, 0, true},
    [FLAG_CELL_SIZE] = {"cell-size", true, 0, true},
    [FLAG_PICTURE_SIZE] = {"picture-size", true, 0, true},
    [FLAG_FRAME_STEP] = {"frame-step", true, 0, true},
    [FLAG_FRAME_RATE] = {"frame-rate", true, 0, true},
    [FLAG_BOARD] = {"board", true, 0, true},
    [FLAG_RULE] = {"rule", true, 0, true},
    [FLAG_RULES] = {"rules", true, 0, false},
    [FLAG_READ_AS] = {"read-as", true, 0, true},
    [FLAG_LIVE] = {"live", true, 0, true},
    [FLAG_COUNT_FROM] = {"count-from", true, 0, false},
    [FLAG_B0] = {"b0", true, 0, false},
    [FLAG_NEW] = {"new", false, 0, false},
    [FLAG_RANDOM] = {"random", false, 0, true},
    [FLAG_DENSITY] = {"density", true, 0, true},
    [FLAG_SEED] = {"seed", true, 0, true},
    [FLAG_ENGINE] = {"engine", true, 0, true},
    [FLAG_THREADS] = {"threads", true, 0, true},
    [FLAG_MEMORY] = {"memory", true, 0, true},
    [FLAG_SPEED] = {"speed", true, 0, true},
    [FLAG_PAUSED] = {"paused", false, 0, true},
    [FLAG_UNICODE] = {"unicode", false, 0, true},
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
    {FLAG_FIND, 0, REPORTS},
    {FLAG_COMPARE, 0, REPORTS},
    {FLAG_POPULATIONS, SET_OF(FLAG_GENERATIONS), SET_OF(FLAG_JSON)},
    {FLAG_JSON, SET_OF(FLAG_INFO) | SET_OF(FLAG_IDENTIFY) | SET_OF(FLAG_CENSUS), 0},
    {FLAG_LIMIT, SET_OF(FLAG_IDENTIFY) | SET_OF(FLAG_CENSUS), 0},
    {FLAG_MAX_POPULATION, SET_OF(FLAG_IDENTIFY) | SET_OF(FLAG_CENSUS), 0},
    {FLAG_DYNAMICS, SET_OF(FLAG_IDENTIFY), 0},
    {FLAG_SOUPS, SET_OF(FLAG_CENSUS), SET_OF(FLAG_GENERATIONS)},
    {FLAG_SOUPS, SET_OF(FLAG_RANDOM), SET_OF(FLAG_FORMAT)},
    {FLAG_RANDOM, 0, SET_OF(FLAG_READ_AS) | SET_OF(FLAG_LIVE) | SET_OF(FLAG_COUNT_FROM)},
    {FLAG_NEW, 0, SET_OF(FLAG_RANDOM) | SET_OF(FLAG_READ_AS) | SET_OF(FLAG_LIVE) | SET_OF(FLAG_COUNT_FROM)},
    {FLAG_DENSITY, SET_OF(FLAG_RANDOM), 0},
    {FLAG_SEED, SET_OF(FLAG_RANDOM), 0},
};

const char *flag_name(flag which) { return FLAGS[which].name; }

static bool take_arguments(life_flags *flags, int argc, char **argv) {
    const int files = arguments_read_repeats(PROGRAM, FLAGS, FLAG_COUNT, flags->value, FLAG_RULES,
                                             &flags->rule_folders, argc, argv);
    flags->file = files > 0 ? argv[1] : NULL;
    if (files > 1) {
        report_argument(PROGRAM, "there is a second file,", argv[2], "give one pattern at a time");
    }
    return files == 0 || files == 1;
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
    if (sound && (given & (SET_OF(FLAG_RANDOM) | SET_OF(FLAG_NEW))) != 0 && flags->file != NULL) {
        report_argument(PROGRAM,
                        given & SET_OF(FLAG_NEW) ? "--new does not go with the file"
                                                 : "--random does not go with the file",
                        flags->file, "leave one out");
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
