// Finding the rule files that patterns name.

#ifndef C_FILES_RULES_H_
#define C_FILES_RULES_H_

#include <stdbool.h>
#include <stddef.h>

typedef struct files_rules files_rules;

// Looks in each of `folders`, then beside the file `pattern` unless that is NULL, and then where Golly keeps
// its rules. It copies the strings. NULL if memory ran out.
files_rules *files_rules_new(const char *const *folders, size_t count, const char *pattern);

// A parlor_rule_fn whose context is a files_rules. In each folder it tries NAME.rule, NAME.table and
// NAME.tree. A file that is there but cannot be read ends the search, since a later one may be another rule.
bool files_rules_find(void *context, const char *name, const void **bytes, size_t *length);

// Why the last search found nothing: "looked for NAME.rule in A, B", or "PATH: cause; what to do". It is ""
// if that search found its file, or there has been none.
const char *files_rules_failure(const files_rules *rules);

void files_rules_free(files_rules *rules);

#endif  // C_FILES_RULES_H_
