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
#define READING (SET_OF(FLAG_READ_AS) | SET_OF(FLAG_LIVE) | SET_OF(FLAG_COUNT_FROM))
#define STARTS (SET_OF(FLAG_RANDOM) | SET_OF(FLAG_NEW) | SET_OF(FLAG_SOUP))
// What says which soups a search counts, and how.
#define TERMS                                                                                    \
    (STARTS | SET_OF(FLAG_SOUPS) | SET_OF(FLAG_RULE) | SET_OF(FLAG_BOARD) | SET_OF(FLAG_LIMIT) | \
     SET_OF(FLAG_MAX_POPULATION))
#define NOT_FOR_A_TALLY (READING | SET_OF(FLAG_GENERATIONS) | SET_OF(FLAG_FORMAT))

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
    [FLAG_TALLY] = {"tally", true, 0, false},
    [FLAG_SAVE_EVERY] = {"save-every", true, 0, false},
    [FLAG_MERGE] = {"merge", false, 0, false},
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
    [FLAG_SOUP] = {"soup", true, 0, false},
    [FLAG_SYMMETRY] = {"symmetry", true, 0, false},
    [FLAG_ENGINE] = {"engine", true, 0, true},
    [FLAG_THREADS] = {"threads", true, 0, true},
    [FLAG_MEMORY] = {"memory", true, 0, true},
    [FLAG_SPEED] = {"speed", true, 0, true},
    [FLAG_PAUSED] = {"paused", false, 0, true},
    [FLAG_UNICODE] = {"unicode", false, 0, true},
    [FLAG_CHECKPOINT] = {"checkpoint", true, 0, false},
};

// A flag needs one of `needs`, if that names any, and goes with none of `excludes`.
static const struct {
    flag which;
    uint64_t needs;
    uint64_t excludes;
} RELATIONS[] = {
    {FLAG_MERGE, 0, (REPORTS & ~SET_OF(FLAG_CENSUS)) | TERMS | NOT_FOR_A_TALLY},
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
    {FLAG_SOUPS, SET_OF(FLAG_RANDOM) | SET_OF(FLAG_SOUP), SET_OF(FLAG_FORMAT)},
    {FLAG_TALLY, SET_OF(FLAG_CENSUS), NOT_FOR_A_TALLY},
    {FLAG_SAVE_EVERY, SET_OF(FLAG_TALLY) | SET_OF(FLAG_CHECKPOINT), 0},
    {FLAG_CHECKPOINT, SET_OF(FLAG_GENERATIONS), 0},
    {FLAG_RANDOM, 0, READING},
    {FLAG_NEW, 0, STARTS | READING},
    {FLAG_SOUP, 0, STARTS | READING},
    {FLAG_SYMMETRY, SET_OF(FLAG_SOUP), 0},
    {FLAG_DENSITY, SET_OF(FLAG_RANDOM), 0},
    {FLAG_SEED, SET_OF(FLAG_RANDOM), 0},
};

const char *flag_name(flag which) { return FLAGS[which].name; }

// Beside --random, "--soup N" is short for "--soups N".
static void expand_soup(life_flags *flags) {
    uint64_t count = 0;
    if (flags->value[FLAG_RANDOM] != NULL && flags->value[FLAG_SOUP] != NULL &&
        read_decimal(flags->value[FLAG_SOUP], &count)) {
        flags->value[FLAG_SOUPS] = flags->value[FLAG_SOUP];
        flags->value[FLAG_SOUP] = NULL;
    }
}

static bool take_arguments(life_flags *flags, int argc, char **argv) {
    const int files = arguments_read_repeats(PROGRAM, FLAGS, FLAGS_KNOWN, flags->value, FLAG_RULES,
                                             &flags->rule_folders, argc, argv);
    const bool merges = flags->value[FLAG_MERGE] != NULL;
    if (merges && files > 0) {
        flags->value[FLAG_CENSUS] = "";
        flags->tallies = argv + 1;
        flags->tally_count = (size_t)files;
    } else if (merges && files == 0) {
        report(PROGRAM, NULL, "--merge has no files; name the tallies to add up");
    } else if (files > 1) {
        report_argument(PROGRAM, "there is a second file,", argv[2], "give one pattern at a time");
    } else if (files == 1) {
        flags->file = argv[1];
    }
    expand_soup(flags);
    return merges ? files > 0 : files == 0 || files == 1;
}

// Reports "--which relation --a or --b; advice".
static void report_relation(flag which, const char *relation, uint64_t others, const char *advice) {
    const char *joint = relation;
    fprintf(stderr, PROGRAM ": --%s", flag_name(which));
    for (flag each = 0; each < (flag)FLAGS_KNOWN; each++) {
        if (others & SET_OF(each)) {
            fprintf(stderr, " %s --%s", joint, flag_name(each));
            joint = "or";
        }
    }
    fprintf(stderr, "; %s\n", advice);
}

static bool relations_hold(uint64_t given) {
    bool sound = true;
    for (size_t i = 0; sound && i < sizeof RELATIONS / sizeof RELATIONS[0]; i++) {
        const flag which = RELATIONS[i].which;
        const uint64_t clashes = given & RELATIONS[i].excludes & ~SET_OF(which);
        const bool lacking = RELATIONS[i].needs != 0 && (given & RELATIONS[i].needs) == 0;
        sound = (given & SET_OF(which)) == 0 || (clashes == 0 && !lacking);
        if (!sound && clashes != 0) {
            report_relation(which, "does not go with", clashes, "leave one out");
        } else if (!sound) {
            report_relation(which, "needs", RELATIONS[i].needs, SEE_HELP);
        }
    }
    return sound;
}

// A tally holds its own terms. A command that gives any must give the whole search, to be checked against it.
static bool names_one_search(uint64_t given) {
    const bool has_tally = (given & SET_OF(FLAG_TALLY)) != 0;
    const bool lacks_count = has_tally && (given & TERMS) != 0 && (given & SET_OF(FLAG_SOUPS)) == 0;
    const bool lacks_seed =
        has_tally && (given & SET_OF(FLAG_RANDOM)) != 0 && (given & SET_OF(FLAG_SEED)) == 0;
    if (lacks_count) {
        report_relation(FLAG_TALLY, "needs --soups beside", given & TERMS,
                        "to resume, give only --census --tally FILE");
    } else if (lacks_seed) {
        report_relation(FLAG_TALLY, "needs", SET_OF(FLAG_SEED),
                        "with one, the same command resumes the search");
    }
    return !lacks_count && !lacks_seed;
}

static bool file_is_wanted(const life_flags *flags) {
    const flag others[] = {FLAG_NEW, FLAG_RANDOM, FLAG_SOUP, FLAG_TALLY};
    bool sound = true;
    for (size_t i = 0; sound && flags->file != NULL && i < sizeof others / sizeof others[0]; i++) {
        sound = flags->value[others[i]] == NULL;
        if (!sound) {
            char cause[64];
            snprintf(cause, sizeof cause, "--%s does not go with the file", flag_name(others[i]));
            report_argument(PROGRAM, cause, flags->file, "leave one out");
        }
    }
    return sound;
}

static bool go_together(const life_flags *flags) {
    uint64_t given = 0;
    for (flag each = 0; each < FLAG_COUNT; each++) {
        given |= flags->value[each] != NULL ? SET_OF(each) : 0;
    }
    bool sound = relations_hold(given) && names_one_search(given) && file_is_wanted(flags);
    if (sound && (given & REPORTS) != 0 && flags->value[FLAG_FORMAT] != NULL &&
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
