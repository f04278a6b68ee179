#include "life/help.h"

#include <stdio.h>

#include "life/flags.h"
#include "parlor.h"

static const char *const HELP[] = {
    "Usage: game_of_life [OPTIONS] [FILE]",
    "Play Conway's Life from FILE or standard input: a grid of two symbols, a list of",
    "coordinates, RLE, macrocell, plaintext, Life 1.0x, MCell, PBM or an apgcode.",
    "Where there is no such file, FILE may name an object: pulsar, xq4_153.",
    "",
    "  game_of_life < patterns/gun.txt              play; ? lists the keys, q quits",
    "  game_of_life --random --board 200x100        play a soup",
    "  game_of_life -g 2^30 --info breeder.rle      look far ahead",
    "  game_of_life -g 1000 -o later.rle acorn.rle  save a run, to resume it later",
    "  game_of_life --identify acorn.rle            say what a pattern does",
    "",
    "Batch options, which print a result and exit:",
    "  -g, --generations N  advance N generations first; N is decimal, or 2^K",
    "  -o, --output FILE    write there; the extension gives the format, .gz packs it",
    "      --format F       cells, matrix, rle, life106, mc, mcl, png or gif",
    "      --info           print generation, population, bounds, rule and board",
    "      --identify       run until it is clear what the pattern does",
    "      --census         run until it settles, and count its objects",
    "      --limit N        try at most N generations in --identify or --census",
    "      --max-population N  or give up past N live cells",
    "      --dynamics       with --identify: heat, volatility, mod and range of rules",
    "      --populations    print CSV of the population at each generation up to N",
    "      --find PATTERN   list where a small pattern occurs, turned or in any phase",
    "      --compare FILE   say whether it is the same, but for a shift or a turn",
    "      --json           print --info, --identify or --census as JSON",
    "",
    "A search, with --census and either --soup ROOT or --random --seed N:",
    "      --soups N        sum over the soups ROOT0, ROOT1..., or from that seed up",
    "      --tally FILE     save the search there as it goes, and resume from it",
    "      --save-every S   save it every S seconds (60)",
    "      --merge          add up the tallies that are given as the files",
    "Open a find with --soup ID, or with --random --board plane --seed N.",
    "",
    "Pictures, with -o FILE.png, or with -g N -o FILE.gif to animate N generations:",
    "      --cell-size N    draw each cell N pixels wide",
    "      --picture-size N fit in N pixels a side, shading by density if need be",
    "      --frame-step N   show every Nth generation (enough for at most 400 steps)",
    "      --frame-rate N   show N frames a second (10)",
    "",
    "What to run:",
    "      --board B        WxH for a torus, plane, or a topology such as P80,25",
    "      --rule R         such as B36/S23, 345/2/4 or WireWorld, not the file's",
    "      --rules DIR      look there for Golly's .rule files; may be repeated",
    "      --read-as F      the input's format, or grid, wide-grid, row-col or x-y",
    "      --live CHAR      the symbol for a live cell in a grid",
    "      --count-from N   the first row and column of a list: 0 or 1",
    "      --b0 WAY         true, golly, from-golly or to-golly: B0 cells in files",
    "      --new            start from a blank board, on the plane unless told",
    "      --random         start from a soup: the whole board, or 16x16 on the plane",
    "      --density P      the soup's share of live cells, in percent (50)",
    "      --seed N         the same seed gives the same soup on every machine",
    "      --soup ID        start from Catagolue's soup of that id, on the plane",
    "      --symmetry S     its symmetry or shape, such as D8_1 or 8x32 (C1)",
    "",
    "How to run it:",
    "      --speed N        play N generations a second (10)",
    "      --paused         start paused",
    "      --unicode        draw with blocks and Braille, not only ASCII",
    "      --engine E       auto, dense, tiles, hashlife or streamlife",
    "      --threads N      use at most N threads (one a core)",
    "      --memory SIZE    use at most SIZE, such as 100M (half of the machine's)",
    "  -h, --help           print this help",
    "      --version        print the version",
    "",
    "A bare grid or list plays on the 80x25 torus, and other formats on the plane.",
    "Into a pipe or a file, it prints plain frames for up to 100 generations.",
    "Exit status: 0 for success, 1 for undecided, absent or different, 2 for errors.",
};

void print_help(void) {
    for (size_t i = 0; i < sizeof HELP / sizeof HELP[0]; i++) {
        puts(HELP[i]);
    }
}

void print_version(void) { printf(PROGRAM " (Parlor) %s\n", parlor_version()); }
