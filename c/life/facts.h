// Facts about a universe, as text of any length.

#ifndef C_LIFE_FACTS_H_
#define C_LIFE_FACTS_H_

#include <stdbool.h>
#include <stdio.h>

#include "parlor.h"

// One fact, which the caller frees. NULL if memory ran out.
char *fact_text(const parlor_universe *universe, parlor_fact fact);

// Prints what --info shows. Returns false, after a message, if memory ran out.
bool print_facts(FILE *stream, const parlor_universe *universe, bool json);

#endif  // C_LIFE_FACTS_H_
