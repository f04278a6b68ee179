#include "life/facts.h"

#include <stdlib.h>
#include <string.h>

#include "common/report.h"
#include "life/flags.h"

// Counting a large pattern takes time, so the first buffer is large enough for nearly any answer.
enum { USUAL_LENGTH = 512 };

static const struct {
    parlor_fact fact;
    const char *key;
} FACTS[] = {
    {PARLOR_FACT_GENERATION, "generation"}, {PARLOR_FACT_POPULATION, "population"},
    {PARLOR_FACT_BOUNDS, "bounds"},         {PARLOR_FACT_RULE, "rule"},
    {PARLOR_FACT_BOARD, "board"},
};

enum { FACT_COUNT = sizeof FACTS / sizeof FACTS[0] };

char *fact_text(const parlor_universe *universe, parlor_fact fact) {
    char *text = NULL;
    size_t needed = USUAL_LENGTH;
    parlor_status status = PARLOR_ERROR_BUFFER;
    while (status == PARLOR_ERROR_BUFFER) {
        free(text);
        text = malloc(needed);
        status = text != NULL ? parlor_universe_describe(universe, fact, text, needed, &needed, NULL)
                              : PARLOR_ERROR_MEMORY;
    }
    if (status != PARLOR_OK) {
        free(text);
        text = NULL;
    }
    return text;
}

// `bounds` is four numbers with a space between each two.
static void print_json_bounds(FILE *stream, const char *bounds) {
    const char *const keys[] = {"x", "y", "width", "height"};
    for (size_t i = 0; i < sizeof keys / sizeof keys[0]; i++) {
        const size_t length = strcspn(bounds, " ");
        fprintf(stream, "%s\"%s\": \"%.*s\"", i == 0 ? "{" : ", ", keys[i], (int)length, bounds);
        bounds += length + (bounds[length] == ' ');
    }
    fputc('}', stream);
}

// No fact holds a character that JSON would escape.
static void print_json(FILE *stream, char *const values[FACT_COUNT]) {
    for (size_t i = 0; i < FACT_COUNT; i++) {
        fprintf(stream, "%s\"%s\": ", i == 0 ? "{" : ", ", FACTS[i].key);
        if (FACTS[i].fact != PARLOR_FACT_BOUNDS) {
            fprintf(stream, "\"%s\"", values[i]);
        } else if (strcmp(values[i], "none") == 0) {
            fputs("null", stream);
        } else {
            print_json_bounds(stream, values[i]);
        }
    }
    fputs("}\n", stream);
}

bool print_facts(FILE *stream, const parlor_universe *universe, bool json) {
    char *values[FACT_COUNT];
    bool known = true;
    for (size_t i = 0; i < FACT_COUNT; i++) {
        values[i] = fact_text(universe, FACTS[i].fact);
        known = known && values[i] != NULL;
    }
    if (!known) {
        report(PROGRAM, NULL,
               "there is too little memory to measure the pattern; raise the limit with --memory");
    } else if (json) {
        print_json(stream, values);
    } else {
        for (size_t i = 0; i < FACT_COUNT; i++) {
            fprintf(stream, "%s: %s\n", FACTS[i].key, values[i]);
        }
    }
    for (size_t i = 0; i < FACT_COUNT; i++) {
        free(values[i]);
    }
    return known;
}
