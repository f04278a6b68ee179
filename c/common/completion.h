// Scripts that teach a shell to complete a program's flags, their values and its commands.

#ifndef C_COMMON_COMPLETION_H_
#define C_COMMON_COMPLETION_H_

#include <stdbool.h>

#include "common/syntax.h"

// False, with nothing printed, unless `shell` is "bash", "zsh" or "fish".
bool print_completion(const program_syntax *syntax, const char *shell);

#endif  // C_COMMON_COMPLETION_H_
