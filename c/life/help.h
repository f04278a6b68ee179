// What --help and --version print.

#ifndef C_LIFE_HELP_H_
#define C_LIFE_HELP_H_

void print_help(void);

void print_version(void);

#endif  // C_LIFE_HELP_H_
