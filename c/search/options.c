#include "search/options.h"

#include <string.h>

#include "common/report.h"

#define GOALS "oscillator spaceship still-life predecessor grid catalyst"
#define INTO(field) .offset = offsetof(search_options, field)

static const flag_row FLAGS[] = {
    {"period", "N", "the exact period; for catalysts, keep only what oscillates with it",
     .heading = "What to find:", .commands = "oscillator spaceship catalyst"},
    {"velocity", "V", "c/3, 2c/5, 'c/4 diagonal' or '(2,1)c/6'; an orthogonal ship travels up",
     .commands = "spaceship"},
    {"box", "WxH", "every phase lies within it; X,Y,WxH also gives its place", .excludes = "width margin",
     .commands = "oscillator spaceship still-life"},
    {"width", "N", "a box of this width and any length", .commands = "oscillator spaceship"},
    {"symmetry", "NAME",
     "about the middle of the box: mirror (D2|), top-bottom (D2-), diagonal (D2\\), antidiagonal (D2/), "
     "half-turn (C2), quarter-turn (C4), both-mirrors (D4+), both-diagonals (D4X), full (D8) or glide",
     .choices = "none mirror top-bottom diagonal antidiagonal half-turn quarter-turn both-mirrors "
                "both-diagonals full glide",
     .commands = "oscillator spaceship still-life"},
    {"generations", "N", "how far back to go (1); for catalysts, by when each is first touched (50)",
     .letter = 'g', .commands = "predecessor catalyst"},
    {"margin", "N", "how far beyond the pattern the answer may reach", .commands = "predecessor still-life"},
    {"free-border", NULL, "only the file's rectangle must match, so that none proves a Garden of Eden",
     .excludes = "margin", .commands = "predecessor"},
    {"with", "FILE", "a still life to try as a catalyst, or its name; may be repeated", flag_texts,
     INTO(still_lifes), .commands = "catalyst"},
    {"catalysts", "N", "the most to place together (1)", .commands = "catalyst"},
    {"recovery", "N", "the generations within which each must be whole again (20)", .commands = "catalyst"},
    {"rule", "RULE", "any rule of two states on the nearest neighbours", flag_text, INTO(rule)},
    {"board", "BOARD", "the pattern's board, in place of its file's: WxH for a torus, plane, or as in Golly",
     flag_text, INTO(board), .commands = "predecessor still-life"},
    {"all", NULL, "every solution, once each", .heading = "Which answers:", .excludes = "smallest"},
    {"smallest", NULL, "ever smaller ones, until the last is proved least", .read = NULL},
    {"max-population", "N", "only those with at most so many cells, in their smallest phase", .read = NULL},
    {"cnf", NULL, "write the problem as DIMACS, and do not solve it", flag_switch, INTO(writes_cnf),
     .excludes = "all smallest checkpoint"},
    {"time-limit", "TIME", "give up after so many seconds, or after 10m or 2h", flag_text, INTO(time_limit),
     .heading = "How to run:"},
    {"checkpoint", "FILE", "save the search there every minute and when it stops; go on from it if it exists",
     flag_text, INTO(checkpoint)},
    {"memory", "SIZE", "the most to use, such as 500M or 2G (half of the machine's)", flag_bytes,
     INTO(memory)},
    {"threads", "N", "the most to use (one a core)", flag_count, INTO(threads)},
    {"method", "NAME", "only backtracking, rows or sat (auto runs those that suit)",
     .choices = "auto backtracking rows sat"},
};

static const program_syntax SYNTAX = {
    .name = SEARCH_PROGRAM,
    .usage = "Usage: " SEARCH_PROGRAM
             " GOAL [OPTION]... [FILE]\n"
             "Finds a pattern, checks it, and prints it as RLE. GOAL is one of:\n\n"
             "  oscillator --period 5 --box 16x16 --symmetry D4+\n"
             "  spaceship --velocity 2c/5 --width 15 --symmetry mirror\n"
             "  predecessor -g 2 FILE       what becomes the pattern\n"
             "  still-life [FILE]           a still life that has the file's live cells\n"
             "  grid FILE                   fills in generations of 0, 1, * and named cells\n"
             "  catalyst FILE               still lifes that it touches, and that recover\n\n"
             "With no box, it grows one and tries the symmetries. FILE may be an\n"
             "object's name, or - for standard input.",
    .closing = "Exit status: 0 found, 1 proved that there is none, 2 error, 3 gave up.",
    .commands = GOALS,
    .flags = FLAGS,
    .count = sizeof FLAGS / sizeof FLAGS[0],
};

bool is_search_goal(const char *word) { return is_listed(GOALS, word); }

// A checkpoint alone says what is asked, so nothing else may.
static bool is_resumed_alone(const search_options *options) {
    bool asks = options->rule != NULL || options->board != NULL || options->still_lifes.count > 0;
    for (size_t i = 0; i < SYNTAX.count; i++) {
        asks = asks || (FLAGS[i].read == NULL && options->line.given[i] != NULL);
    }
    return options->checkpoint != NULL && !asks;
}

static bool read_operands(search_options *options) {
    const command_line *line = &options->line;
    const char *goal = line->operand_count > 0 ? line->operands[0] : NULL;
    const int most = goal != NULL && is_listed("oscillator spaceship", goal) ? 1 : 2;
    bool sound = false;
    if (goal == NULL && !is_resumed_alone(options)) {
        report(SEARCH_PROGRAM, NULL, "say what to find, such as oscillator; see " SEARCH_PROGRAM " --help");
    } else if (goal != NULL && !is_search_goal(goal)) {
        report_argument(SEARCH_PROGRAM, "there is no search for", goal, "give one of: " GOALS);
    } else if (line->operand_count > most) {
        report_argument(SEARCH_PROGRAM, "there is no use for", line->operands[most],
                        "see " SEARCH_PROGRAM " --help");
    } else {
        const bool needs_file = goal != NULL && is_listed("predecessor grid catalyst", goal);
        options->goal = goal;
        options->file = line->operand_count > 1 ? line->operands[1] : needs_file ? "-" : NULL;
        sound = true;
    }
    return sound;
}

bool search_options_parse(search_options *options, int argc, char **argv) {
    *options = (search_options){0};
    return flags_read(&options->line, &SYNTAX, options, argc, argv) &&
           (options->line.is_answered || read_operands(options));
}
