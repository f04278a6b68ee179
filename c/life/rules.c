#include "life/rules.h"

#include <string.h>

#include "common/report.h"
#include "life/flags.h"

files_rules *rules_beside(const text_list *folders, const char *pattern) {
    return files_rules_new(folders->values, folders->count, pattern != NULL ? pattern : "-");
}

const char *rules_explanation(const files_rules *rules, const parlor_error *error) {
    const char *option = parlor_error_option(error);
    return option != NULL && strcmp(option, "rules") == 0 ? files_rules_failure(rules) : "";
}

void rules_report(const files_rules *rules, const char *file, parlor_error *error) {
    const char *explanation = rules_explanation(rules, error);
    report_error(PROGRAM, file, error);
    if (explanation[0] != '\0') {
        report(PROGRAM, NULL, explanation);
    }
}
