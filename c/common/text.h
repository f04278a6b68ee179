// Users' text, which may hold anything, on its way to a terminal.

#ifndef C_COMMON_TEXT_H_
#define C_COMMON_TEXT_H_

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

enum { NOT_UTF8 = -1 };

// Reads the character that `text` starts with, and returns its length. A byte that starts none is NOT_UTF8.
size_t text_decode(const char *text, int32_t *character);

// Prints `text`, but spells out whatever would act on a terminal, as "\u{202e}" or "\x9b".
void print_escaped(FILE *stream, const char *text);

// In either case.
bool text_ends_with(const char *text, const char *ending);

// As text_ends_with, and false for NULL.
bool has_extension(const char *name, const char *extension);

#endif  // C_COMMON_TEXT_H_
