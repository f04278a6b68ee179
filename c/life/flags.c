#include "life/flags.h"

#include <stdio.h>
#include <string.h>

#include "parlor.h"

// Decimal or 2^K, like -g. No analysis could get to 2^64 generations, so more counts as the most there is.
static const char *read_limit(const char *text, void *field) {
    uint64_t *limit = field;
    *limit = 0;
    const parlor_status status = parlor_generations_parse(text, limit, NULL);
    if (status == PARLOR_ERROR_OVERFLOW || status == PARLOR_ERROR_LIMIT) {
        *limit = UINT64_MAX;
    }
    return *limit != 0 ? NULL : "give a number of generations from 1, in digits or as 2^K";
}

static const char *read_count_from(const char *text, void *field) {
    *(int *)field = strcmp(text, "1") == 0;
    return is_listed("0 1", text) ? NULL : "give 0 or 1";
}

static const char *read_picture_size(const char *text, void *field) {
    uint64_t *size = field;
    return read_decimal(text, size) && *size >= 2 ? NULL : "give a whole number of pixels, at least 2";
}

static const char *read_density(const char *text, void *field) {
    const char *unit = NULL;
    const double percent = leading_decimal(text, &unit);
    if (percent > 0 && percent < 1 && *unit == '\0') {
        fprintf(stderr, PROGRAM ": --density is a percentage, so this is %g%%; for %g%%, write %g\n", percent,
                100 * percent, 100 * percent);
    }
    *(double *)field = percent / 100;
    const bool sound = percent >= 0 && percent <= 100 && (*unit == '\0' || strcmp(unit, "%") == 0);
    return sound ? NULL : "give a percentage from 0 to 100";
}

#define INTO(field) .offset = offsetof(life_options, field)
#define READING "read-as member live count-from"
#define NOT_FOR_A_TALLY READING " generations format"

static const flag_row FLAGS[] = {
    {"generations", "N", "advance N generations first; N is decimal, or 2^K", flag_text, INTO(generations),
     .letter = 'g', .heading = "Batch options, which print a result and exit:"},
    {"output", "FILE", "write there, in the extension's format; .gz compresses", flag_text, INTO(output),
     .letter = 'o'},
    {"format", "F", FORMATS, flag_text, INTO(format),
     .choices = "rle mc rle+rule mc+rule cells plaintext matrix life106 mcl png gif"},
    {"name", "TEXT", "give the pattern that name", flag_text, INTO(name)},
    {"author", "TEXT", "give it that author", flag_text, INTO(author)},
    {"comment", "TEXT", "replace its comments with that; may be repeated", flag_texts, INTO(comments)},
    {"info", NULL, "print generation, population, bounds, rule and board", .excludes = REPORTS},
    {"identify", NULL, "run until it is clear what the pattern does", .excludes = REPORTS},
    {"census", NULL, "run until it settles, and count its objects", .excludes = REPORTS},
    {"limit", "N", "try at most N generations in --identify or --census", read_limit, INTO(limit),
     .needs = "identify census"},
    {"max-population", "N", "give up on those past N live cells", flag_positive, INTO(max_population),
     .needs = "identify census"},
    {"dynamics", NULL, "with --identify: heat, volatility, mod, range of rules", flag_switch, INTO(dynamics),
     .needs = "identify"},
    {"populations", NULL, "print CSV of the population at each generation up to N", .needs = "generations",
     .excludes = REPORTS " json"},
    {"find", "FILE", "list where a small pattern lies, turned or in any phase", flag_text, INTO(other),
     .excludes = REPORTS},
    {"compare", "FILE", "say whether it is the same, but for a shift or a turn", flag_text, INTO(other),
     .excludes = REPORTS},
    {"json", NULL, "print a report as JSON", flag_switch, INTO(json), .needs = "info identify census merge"},
    {"list", NULL, "print the names that open, with their kinds and periods",
     .excludes = "generations output format name author comment merge " REPORTS " " STARTS},

    {"soups", "N", "sum over the soups ROOT0, ROOT1..., or from that seed up", flag_positive, INTO(soups),
     .needs = "census, random soup", .excludes = "generations format",
     .heading = "Many soups, with --census and either --soup ROOT or --random --seed N:"},
    {"soups-from", "FILE", "or with --census alone, sum over the patterns in FILE", flag_text,
     INTO(soups_from), .needs = "census", .excludes = STARTS " soups board " NOT_FOR_A_TALLY},
    {"tally", "FILE", "save the count there as it goes, and resume from it", flag_text, INTO(tally),
     .needs = "census merge", .excludes = NOT_FOR_A_TALLY},
    {"save-every", "S", "save every S seconds (60)", flag_positive, INTO(save_every),
     .needs = "tally checkpoint"},
    {"merge", NULL, "add up the tallies that are given as the files",
     .excludes = "info identify populations find compare " TERMS " " NOT_FOR_A_TALLY},

    {"cell-size", "N", "draw each cell N pixels wide", flag_positive, INTO(cell_size),
     .heading = "Pictures, with -o FILE.png, or with -g N -o FILE.gif to animate N generations:"},
    {"picture-size", "N", "fit in N pixels a side, shading by density if need be", read_picture_size,
     INTO(picture_size)},
    {"frame-step", "N", "show every Nth generation (enough for at most 400 steps)", flag_text,
     INTO(frame_step)},
    {"frame-rate", "N", "show N frames a second (10)", flag_positive, INTO(frame_rate)},

    {"board", "B", "WxH for a torus, plane, or a topology such as P80,25", flag_text, INTO(board),
     .choices = "plane 80x25", .heading = "What to run:"},
    {"rule", "R", "such as B36/S23, 345/2/4 or WireWorld, not the file's", flag_text, INTO(rule)},
    {"rules", "DIR", "look there for Golly's rule files; may be repeated", flag_texts, INTO(rule_folders)},
    {"read-as", "F", "the input's format, or grid, wide-grid, row-col or x-y", flag_text, INTO(read_as),
     .choices = "grid wide-grid row-col x-y cells rle mc life105 life106 mcell dblife pbm apgcode"},
    {"member", "NAME", "the pattern to open in a zip that holds several", flag_text, INTO(member)},
    {"live", "CHAR", "the symbol for a live cell in a grid", flag_text, INTO(live)},
    {"count-from", "N", "the first row and column of a list: 0 or 1", read_count_from, INTO(count_from),
     .choices = "0 1"},
    {"b0", "WAY", "golly, true, from-golly or to-golly: B0 cells in files", flag_text, INTO(b0),
     .choices = "golly true from-golly to-golly"},
    {"new", NULL, "start from a blank board, on the plane unless told", flag_switch, INTO(blank),
     .excludes = STARTS " " READING},
    {"random", NULL, "start from a soup: all the board, or 16x16 on the plane", flag_switch, INTO(random),
     .excludes = STARTS " " READING},
    {"density", "P", "the soup's share of live cells, in percent (50)", read_density, INTO(density),
     .needs = "random"},
    {"seed", "N", "the same seed gives the same soup on every machine", flag_number, INTO(seed),
     .needs = "random"},
    {"soup", "ID", "start from Catagolue's soup of that id, on the plane", flag_text, INTO(soup),
     .excludes = STARTS " " READING},
    {"symmetry", "S", "its symmetry or shape, such as D8_1 or 8x32 (C1)", flag_text, INTO(symmetry),
     .needs = "soup"},

    {"engine", "E", "auto, dense, tiles, hashlife or streamlife", flag_text, INTO(engine),
     .choices = "auto dense tiles hashlife streamlife", .heading = "How to run it:"},
#ifdef LIFE_MPI
    {"threads", "N", "use N threads in each rank (1)", flag_count, INTO(threads)},
    {"memory", "SIZE", "use at most SIZE in each rank (the ranks on a machine share half of its memory)",
     flag_bytes, INTO(memory)},
    {"checkpoint", "FILE", "save the bands there as they go, and resume from it", flag_text, INTO(checkpoint),
     .needs = "generations"},
#else
    {"threads", "N", "use at most N threads (one a core)", flag_count, INTO(threads)},
    {"memory", "SIZE", "use at most SIZE, such as 100M (half of the machine's)", flag_bytes, INTO(memory)},
    {"speed", "N", "play N generations a second (10)", flag_positive, INTO(speed)},
    {"paused", NULL, "start paused", flag_switch, INTO(paused)},
    {"unicode", NULL, "draw with blocks and Braille, not only ASCII", flag_switch, INTO(unicode)},
#endif
};

#ifdef LIFE_MPI
static const char USAGE[] =
    "Usage: mpirun -n RANKS life_mpi OPTIONS [FILE]\n"
    "  or:  mpirun -n RANKS life_mpi search GOAL [OPTIONS] [FILE]\n"
    "Share a batch run of game_of_life, or a life_search, among an MPI job's ranks.\n"
    "\n"
    "  life_mpi --census --soup k_me --soups 100000000 --tally k_me.tally\n"
    "  life_mpi --random --seed 1 --board 200000x200000 -g 1000 --info";

static const char CLOSING[] =
    "Soups are dealt out. A torus is cut into bands, if it has a row for each rank\n"
    "and its rule has two states and looks at the nearest neighbours. Rank 0 runs any\n"
    "other job alone.";
#else
static const char USAGE[] =
    "Usage: game_of_life [OPTIONS] [FILE]\n"
    "Play Conway's Life from FILE or standard input: a grid of two symbols, a list of\n"
    "coordinates, RLE, macrocell, plaintext, Life 1.0x, MCell, PBM or an apgcode.\n"
    "Where there is no such file, FILE may name an object: pulsar, xq4_153.\n"
    "\n"
    "  game_of_life < patterns/gun.txt              play; ? lists the keys, q quits\n"
    "  game_of_life --random --board 200x100        play a soup\n"
    "  game_of_life -g 2^30 --info breeder.rle      look far ahead\n"
    "  game_of_life -g 1000 -o later.rle acorn.rle  save a run, to resume it later\n"
    "  game_of_life --identify acorn.rle            say what a pattern does";

static const char CLOSING[] =
    "A bare grid or list plays on the 80x25 torus, and other formats on the plane.\n"
    "Into a pipe or a file, it prints plain frames for up to 100 generations.\n"
    "Exit status: 0 for success, 1 for undecided, absent or different, 2 for errors.";
#endif

static const program_syntax SYNTAX = {PROGRAM, USAGE, CLOSING, NULL, FLAGS, sizeof FLAGS / sizeof FLAGS[0]};

const program_syntax *life_syntax(void) { return &SYNTAX; }
