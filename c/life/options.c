#include "life/options.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "common/files.h"
#include "common/flags.h"
#include "common/report.h"
#include "common/text.h"
#include "life/names.h"

enum { DEFAULT_SPEED = 10, DEFAULT_SAVE_EVERY = 60, LONGEST_PHRASE = 100 };

static life_task task_of(const command_line *line) {
    // The first of these that was given decides.
    const struct {
        const char *flags;
        life_task task;
    } tasks[] = {
        {"list", TASK_NONE},
        {"info", TASK_INFO},
        {"identify", TASK_IDENTIFY},
        {"soups soups-from tally merge", TASK_SOUPS},
        {"census", TASK_CENSUS},
        {"populations", TASK_POPULATIONS},
        {"find", TASK_FIND},
        {"compare", TASK_COMPARE},
        {"generations output format name author comment", TASK_PATTERN},
    };
    life_task task = TASK_PLAY;
    for (size_t i = 0; task == TASK_PLAY && i < sizeof tasks / sizeof tasks[0]; i++) {
        task = flags_given(line, tasks[i].flags) != NULL ? tasks[i].task : TASK_PLAY;
    }
    return task;
}

picture_format picture_of_path(const char *path) {
    const bool png = has_extension(path, ".png") || has_extension(path, ".png.gz");
    const bool gif = has_extension(path, ".gif") || has_extension(path, ".gif.gz");
    return png ? PICTURE_PNG : gif ? PICTURE_GIF : PICTURE_NONE;
}

static picture_format picture_of(const life_options *options) {
    if (options->format == NULL) {
        return picture_of_path(options->output);
    }
    const bool png = strcasecmp(options->format, "png") == 0;
    const bool gif = strcasecmp(options->format, "gif") == 0;
    return png ? PICTURE_PNG : gif ? PICTURE_GIF : PICTURE_NONE;
}

// Many soups and a blank board are on the plane, unless --board or the rule names a board.
static const char *board_of(const life_options *options) {
    const bool named =
        options->board != NULL || (options->rule != NULL && strchr(options->rule, ':') != NULL);
    return (options->soups > 0 || options->soups_from != NULL || options->blank) && !named ? "plane"
                                                                                           : options->board;
}

// This and the checks below return false after a message.
static bool take_files(const command_line *line, life_options *options) {
    const bool merges = flags_given(line, "merge") != NULL;
    const char *rival = flags_given(line, STARTS " soups-from tally list");
    bool sound = false;
    if (merges && line->operand_count == 0) {
        report(PROGRAM, NULL, "--merge has no files; name the tallies to add up");
    } else if (merges) {
        options->merged = line->operands;
        options->merged_count = (size_t)line->operand_count;
        sound = true;
    } else if (line->operand_count > 1) {
        report_argument(PROGRAM, "there is a second file,", line->operands[1], "give one pattern at a time");
    } else if (line->operand_count == 1 && rival != NULL) {
        char cause[LONGEST_PHRASE];
        snprintf(cause, sizeof cause, "--%s does not go with the file", rival);
        report_argument(PROGRAM, cause, line->operands[0], "leave one out");
    } else {
        options->file = line->operand_count == 1 ? line->operands[0] : NULL;
        sound = true;
    }
    return sound;
}

// Reports "before--name after" if there is a `name`.
static bool refuse_flag(const char *before, const char *name, const char *after) {
    if (name != NULL) {
        fprintf(stderr, PROGRAM ": %s--%s%s\n", before, name, after);
    }
    return name == NULL;
}

// A tally holds its own terms. A command that gives any must give them all, to be checked against it.
static bool names_whole_tally(const command_line *line, const life_options *options) {
    return options->tally == NULL || options->soups_from != NULL ||
           (refuse_flag("--tally needs --soups beside ",
                        options->soups == 0 ? flags_given(line, TERMS) : NULL,
                        "; to resume, give only --census --tally FILE") &&
            refuse_flag("--tally needs ", options->random && !options->seed_given ? "seed" : NULL,
                        "; with one, the same command resumes the count"));
}

static bool outputs_are_apart(const command_line *line, const life_options *options) {
    const bool prints_pattern = options->format != NULL && is_standard_stream(options->output);
    return refuse_flag("--format cannot share standard output with ",
                       prints_pattern ? flags_given(line, REPORTS) : NULL, "; add -o FILE for the pattern");
}

static bool picture_flags_apply(const command_line *line, picture_format picture) {
    return refuse_flag("", picture == PICTURE_NONE ? flags_given(line, "cell-size picture-size") : NULL,
                       " is for a picture; add -o FILE.png or -o FILE.gif") &&
           refuse_flag("", picture != PICTURE_GIF ? flags_given(line, "frame-step frame-rate") : NULL,
                       " is for a GIF; add -o FILE.gif");
}

bool options_parse(life_options *options, int argc, char **argv) {
    command_line line;
    *options = (life_options){.count_from = -1,
                              .density = 0.5,
                              .seed = seed_from_clock(),
                              .save_every = DEFAULT_SAVE_EVERY,
                              .speed = DEFAULT_SPEED};
    bool sound = flags_read(&line, life_syntax(), options, argc, argv);
    if (sound && !line.is_answered) {
        options->task = task_of(&line);
        options->board = board_of(options);
        options->picture = picture_of(options);
        options->seed_given = flags_given(&line, "seed") != NULL;
        sound = names_whole_tally(&line, options) && take_files(&line, options) &&
                outputs_are_apart(&line, options) && picture_flags_apply(&line, options->picture) &&
                (flags_given(&line, "list") == NULL || print_names());
    }
    const char *idle = flags_given(&line, "speed paused unicode");
    if (sound && idle != NULL && options->task != TASK_PLAY && options->task != TASK_NONE) {
        fprintf(stderr, PROGRAM ": --%s is for the player, and does nothing in a batch run\n", idle);
    }
    return sound;
}
