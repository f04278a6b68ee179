#include "life/facts.h"

#include <stdlib.h>

#include "common/report.h"
#include "life/flags.h"

// Counting a large pattern takes time, so the first buffer is large enough for nearly any answer.
enum { USUAL_LENGTH = 512 };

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

bool print_facts(FILE *stream, const parlor_universe *universe, bool json) {
    parlor_report *info = NULL;
    parlor_error *error = NULL;
    const bool known = parlor_universe_info(universe, &info, &error) == PARLOR_OK;
    fputs(json ? parlor_report_json(info) : parlor_report_text(info), stream);
    report_error(PROGRAM, NULL, error);
    parlor_report_free(info);
    return known;
}
