// Finding the .rule files that patterns name.

#ifndef C_LIFE_RULES_H_
#define C_LIFE_RULES_H_

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>

#include "common/arguments.h"
#include "parlor.h"

enum { MOST_RULE_FOLDERS = MOST_REPEATS + 4 };

typedef struct {
    const char *folders[MOST_RULE_FOLDERS];  // In the order that they are tried.
    size_t count;
    char beside[PATH_MAX];  // The pattern's folder.
    char own[PATH_MAX];     // Where Golly keeps the user's rules.
    char *text;             // Of the last file found.
    char sought[PATH_MAX];  // The name of the last file looked for.
} rule_search;

// Each of `given`, then the folder of the file `pattern`, which may be NULL, and then Golly's. NULL after a
// message.
rule_search *rule_search_new(const option_values *given, const char *pattern);

// A parlor_rule_fn whose context is a rule_search.
bool rule_search_find(void *context, const char *name, const void **bytes, size_t *length);

// As report_error, and says where a rule was looked for if that is what is missing.
void rule_search_report(const rule_search *search, const char *file, parlor_error *error);

void rule_search_free(rule_search *search);

#endif  // C_LIFE_RULES_H_
