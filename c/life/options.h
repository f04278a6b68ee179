// Reading the command line, and what follows from its flags together. flags.c has the table of them.

#ifndef C_LIFE_OPTIONS_H_
#define C_LIFE_OPTIONS_H_

#include <stdbool.h>

#include "life/flags.h"

// Fills `options`, and answers --help and its like. False, after a message, for a line that makes no sense.
bool options_parse(life_options *options, int argc, char **argv);

// What the extension of `path` stands for, with or without ".gz". `path` may be NULL.
picture_format picture_of_path(const char *path);

#endif  // C_LIFE_OPTIONS_H_
