#include "life/options.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/arguments.h"
#include "common/report.h"
#include "life/picture.h"
#include "parlor.h"

enum { DEFAULT_SPEED = 10, DEFAULT_PERCENT = 50, DEFAULT_SAVE_EVERY = 60, LONGEST_PHRASE = 100 };

// Reports a value that is not taken, and returns false.
static bool refuse(const life_flags *flags, flag which, const char *advice) {
    char cause[LONGEST_PHRASE];
    snprintf(cause, sizeof cause, "--%s does not take", flag_name(which));
    report_argument(PROGRAM, cause, flags->value[which], advice);
    return false;
}

// Leaves `*number` as it is if the flag was not given.
static bool read_whole(const life_flags *flags, flag which, uint64_t least, uint64_t *number) {
    const char *text = flags->value[which];
    if (text == NULL) {
        return true;
    }
    char advice[LONGEST_PHRASE];
    snprintf(advice, sizeof advice, "give a whole number, at least %" PRIu64 " and below 2^64", least);
    return (read_decimal(text, number) && *number >= least) || refuse(flags, which, advice);
}

// Decimal or 2^K, like -g. No analysis could get to 2^64 generations, so more counts as the most there is.
static bool read_limit(const life_flags *flags, uint64_t *limit) {
    const char *text = flags->value[FLAG_LIMIT];
    if (text == NULL) {
        return true;
    }
    const parlor_status status = parlor_generations_parse(text, limit, NULL);
    if (status == PARLOR_ERROR_OVERFLOW || status == PARLOR_ERROR_LIMIT) {
        *limit = UINT64_MAX;
    }
    const bool sound = *limit != 0;
    return sound || refuse(flags, FLAG_LIMIT, "give a number of generations from 1, in digits or as 2^K");
}

static bool read_count_from(const life_flags *flags, int *first) {
    const char *text = flags->value[FLAG_COUNT_FROM];
    *first = text == NULL ? -1 : strcmp(text, "1") == 0;
    return *first != 0 || strcmp(text, "0") == 0 || refuse(flags, FLAG_COUNT_FROM, "give 0 or 1");
}

// Reads the digits and point that `text` starts with, and gives what follows. Negative if there are none.
static double leading_decimal(const char *text, const char **rest) {
    char *end = NULL;
    const double number = strtod(text, &end);
    *rest = end;
    return end != text && end == text + strspn(text, "0123456789.") ? number : -1;
}

static bool read_density(const life_flags *flags, double *density) {
    const char *unit = "%";
    const char *text = flags->value[FLAG_DENSITY];
    const double percent = text != NULL ? leading_decimal(text, &unit) : DEFAULT_PERCENT;
    if (percent > 0 && percent < 1 && *unit == '\0') {
        fprintf(stderr, PROGRAM ": --density is a percentage, so this is %g%%; for %g%%, write %g\n", percent,
                100 * percent, 100 * percent);
    }
    *density = percent / 100;
    const bool sound = percent >= 0 && percent <= 100 && (*unit == '\0' || strcmp(unit, "%") == 0);
    return sound || refuse(flags, FLAG_DENSITY, "give a percentage from 0 to 100");
}

// The bytes in a unit such as "M", "MB" or "MiB", which all count in 1024s; 0 for anything else.
static double bytes_in(const char *unit) {
    const char *const prefixes = "KMGT";
    const char *prefix = *unit != '\0' ? strchr(prefixes, toupper((unsigned char)*unit)) : NULL;
    const char *rest = prefix != NULL ? unit + 1 : unit;
    const bool known = *rest == '\0' || strcasecmp(rest, "B") == 0 || (prefix && strcasecmp(rest, "iB") == 0);
    const uint64_t bytes = prefix != NULL ? UINT64_C(1024) << 10 * (prefix - prefixes) : 1;
    return known ? (double)bytes : 0;
}

static bool read_memory(const life_flags *flags, size_t *memory) {
    if (flags->value[FLAG_MEMORY] == NULL) {
        return true;
    }
    const char *unit = NULL;
    const double number = leading_decimal(flags->value[FLAG_MEMORY], &unit);
    const double bytes = number * bytes_in(unit);
    if (bytes >= 1) {
        *memory = bytes < (double)SIZE_MAX ? (size_t)bytes : SIZE_MAX;
    }
    return bytes >= 1 || refuse(flags, FLAG_MEMORY, "give a size such as 100M or 1.5G");
}

static life_task task_of(const life_flags *flags) {
    // The first flag here that was given decides.
    const struct {
        flag which;
        life_task task;
    } tasks[] = {
        {FLAG_HELP, TASK_HELP},         {FLAG_VERSION, TASK_VERSION}, {FLAG_INFO, TASK_INFO},
        {FLAG_IDENTIFY, TASK_IDENTIFY}, {FLAG_SOUPS, TASK_SEARCH},    {FLAG_TALLY, TASK_SEARCH},
        {FLAG_MERGE, TASK_SEARCH},      {FLAG_CENSUS, TASK_CENSUS},   {FLAG_POPULATIONS, TASK_POPULATIONS},
        {FLAG_FIND, TASK_FIND},         {FLAG_COMPARE, TASK_COMPARE}, {FLAG_GENERATIONS, TASK_PATTERN},
        {FLAG_OUTPUT, TASK_PATTERN},    {FLAG_FORMAT, TASK_PATTERN},
    };
    life_task task = TASK_PLAY;
    for (size_t i = 0; task == TASK_PLAY && i < sizeof tasks / sizeof tasks[0]; i++) {
        task = flags->value[tasks[i].which] != NULL ? tasks[i].task : TASK_PLAY;
    }
    return task;
}

static void note_idle_player_flags(const life_flags *flags) {
    for (flag each = FLAG_SPEED; each <= FLAG_UNICODE; each++) {
        if (flags->value[each] != NULL) {
            fprintf(stderr, PROGRAM ": --%s is for the player, and does nothing in a batch run\n",
                    flag_name(each));
        }
    }
}

bool has_extension(const char *name, const char *extension) {
    return name != NULL && strlen(name) >= strlen(extension) &&
           strcasecmp(name + strlen(name) - strlen(extension), extension) == 0;
}

static picture_format picture_of(const life_flags *flags) {
    const char *format = flags->value[FLAG_FORMAT];
    if (format == NULL) {
        return picture_of_path(flags->value[FLAG_OUTPUT]);
    }
    const bool png = strcasecmp(format, "png") == 0;
    const bool gif = strcasecmp(format, "gif") == 0;
    return png ? PICTURE_PNG : gif ? PICTURE_GIF : PICTURE_NONE;
}

static bool picture_flags_apply(const life_flags *flags, picture_format picture) {
    bool sound = true;
    for (flag each = FLAG_CELL_SIZE; sound && each <= FLAG_FRAME_RATE; each++) {
        const bool animates = each >= FLAG_FRAME_STEP;
        sound = flags->value[each] == NULL || picture == PICTURE_GIF || (picture == PICTURE_PNG && !animates);
        if (!sound) {
            fprintf(stderr, PROGRAM ": --%s is for %s\n", flag_name(each),
                    animates ? "a GIF; add -o FILE.gif" : "a picture; add -o FILE.png or -o FILE.gif");
        }
    }
    return sound;
}

// A search of soups and a blank board are on the plane, unless --board or the rule names a board.
static const char *board_of(const life_flags *flags) {
    const char *rule = flags->value[FLAG_RULE];
    const bool named = flags->value[FLAG_BOARD] != NULL || (rule != NULL && strchr(rule, ':') != NULL);
    const bool endless = flags->value[FLAG_SOUPS] != NULL || flags->value[FLAG_NEW] != NULL;
    return endless && !named ? "plane" : flags->value[FLAG_BOARD];
}

static life_options plain_options(const life_flags *flags) {
    const life_options options = {
        .task = task_of(flags),
        .file = flags->file,
        .other = flags->value[flags->value[FLAG_FIND] != NULL ? FLAG_FIND : FLAG_COMPARE],
        .board = board_of(flags),
        .rule = flags->value[FLAG_RULE],
        .rule_folders = flags->rule_folders,
        .read_as = flags->value[FLAG_READ_AS],
        .live = flags->value[FLAG_LIVE],
        .b0 = flags->value[FLAG_B0],
        .blank = flags->value[FLAG_NEW] != NULL,
        .random = flags->value[FLAG_RANDOM] != NULL,
        .seed = seed_from_clock(),
        .seed_given = flags->value[FLAG_SEED] != NULL,
        .soup = flags->value[FLAG_SOUP],
        .symmetry = flags->value[FLAG_SYMMETRY],
        .engine = flags->value[FLAG_ENGINE],
        .generations = flags->value[FLAG_GENERATIONS],
        .output = flags->value[FLAG_OUTPUT],
        .format = flags->value[FLAG_FORMAT],
        .json = flags->value[FLAG_JSON] != NULL,
        .dynamics = flags->value[FLAG_DYNAMICS] != NULL,
        .tally = flags->value[FLAG_TALLY],
        .merged = flags->tallies,
        .merged_count = flags->tally_count,
        .checkpoint = flags->value[FLAG_CHECKPOINT],
        .save_every = DEFAULT_SAVE_EVERY,
        .picture = picture_of(flags),
        .frame_step = flags->value[FLAG_FRAME_STEP],
        .speed = DEFAULT_SPEED,
        .paused = flags->value[FLAG_PAUSED] != NULL,
        .unicode = flags->value[FLAG_UNICODE] != NULL,
    };
    return options;
}

static bool read_numbers(const life_flags *flags, life_options *options) {
    uint64_t threads = 0;
    const bool sound =
        read_whole(flags, FLAG_SEED, 0, &options->seed) &&
        read_whole(flags, FLAG_SOUPS, 1, &options->soups) && read_limit(flags, &options->limit) &&
        read_whole(flags, FLAG_MAX_POPULATION, 1, &options->max_population) &&
        read_whole(flags, FLAG_SAVE_EVERY, 1, &options->save_every) &&
        read_whole(flags, FLAG_CELL_SIZE, 1, &options->cell_size) &&
        read_whole(flags, FLAG_PICTURE_SIZE, 2, &options->picture_size) &&
        read_whole(flags, FLAG_FRAME_RATE, 1, &options->frame_rate) &&
        read_whole(flags, FLAG_SPEED, 1, &options->speed) && read_whole(flags, FLAG_THREADS, 1, &threads) &&
        read_density(flags, &options->density) && read_memory(flags, &options->memory) &&
        read_count_from(flags, &options->count_from);
    options->threads = threads < SIZE_MAX ? (size_t)threads : SIZE_MAX;
    return sound;
}

bool options_parse(life_options *options, int argc, char **argv) {
    life_flags flags;
    bool sound = flags_read(&flags, argc, argv);
    *options = plain_options(&flags);
    if (sound && options->task != TASK_HELP && options->task != TASK_VERSION) {
        sound = read_numbers(&flags, options) && picture_flags_apply(&flags, options->picture);
        if (sound && options->task != TASK_PLAY) {
            note_idle_player_flags(&flags);
        }
    }
    return sound;
}
