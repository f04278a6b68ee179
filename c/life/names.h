// --list: the objects that open by name.

#ifndef C_LIFE_NAMES_H_
#define C_LIFE_NAMES_H_

#include <stdbool.h>

// Prints each name in alphabetical order, with its kind and any period. False after a message.
bool print_names(void);

#endif  // C_LIFE_NAMES_H_
