// Reading and printing texts.

#ifndef C_YALDA_TEXTS_H_
#define C_YALDA_TEXTS_H_

#include "parlor.h"

typedef struct {
    const char *name;  // For messages.
    char *bytes;
    size_t length;
} whole_file;

// Asks for `what` if it is to be typed. Returns false after a message. Either way, the caller frees `bytes`.
bool read_file(const char *path, const char *what, whole_file *file);

// The text `typed`, or else the one in the file at `path`. `*name` is what to call it in a message. NULL
// after a message.
parlor_yalda_text *read_text(const char *typed, const char *path, const char **name);

// parlor_yalda_text_to_utf8, or another of its kind.
typedef parlor_status text_form(const parlor_yalda_text *, char *, size_t, size_t *, parlor_error **);

// Prints `text` and then `end`. Returns false, after a message, if memory ran out.
bool print_text(const parlor_yalda_text *text, text_form *form, const char *end);

// As print_text: exactly, but on a terminal with whatever would act on it spelled out.
bool print_line(const parlor_yalda_text *text);

#endif  // C_YALDA_TEXTS_H_
