// Where the programs look for rule files, and what they say of one that is not found.

#ifndef C_LIFE_RULES_H_
#define C_LIFE_RULES_H_

#include "common/values.h"
#include "files/rules.h"
#include "parlor.h"

// Each of `folders`, then that of the file `pattern`, or the working one for NULL, and then Golly's. NULL if
// memory ran out. It prints nothing.
files_rules *rules_beside(const text_list *folders, const char *pattern);

// If `error` is of a rule that has no file: where it was looked for, or why it could not be read. Else "".
const char *rules_explanation(const files_rules *rules, const parlor_error *error);

// As report_error, and then gives any such explanation.
void rules_report(const files_rules *rules, const char *file, parlor_error *error);

#endif  // C_LIFE_RULES_H_
