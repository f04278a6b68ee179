#include "life/rules.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/files.h"
#include "common/report.h"
#include "common/text.h"
#include "life/flags.h"

enum { LARGEST_RULE_FILE = 64 << 20 };

static void list_folders(rule_search *search, const option_values *given, const char *pattern) {
    const char *slash = pattern != NULL ? strrchr(pattern, '/') : NULL;
    const char *home = getenv("HOME");
    *search = (rule_search){.count = given->count, .beside = "."};
    memcpy(search->folders, given->values, given->count * sizeof given->values[0]);
    if (slash != NULL) {
        snprintf(search->beside, PATH_MAX, "%.*s", (int)(slash - pattern), pattern);
    }
    search->folders[search->count++] = search->beside;
    if (home != NULL && snprintf(search->own, PATH_MAX, "%s/.golly/Rules", home) < PATH_MAX) {
        search->folders[search->count++] = search->own;
    }
    search->folders[search->count++] = "/usr/local/share/golly/Rules";
    search->folders[search->count++] = "/usr/share/golly/Rules";
}

rule_search *rule_search_new(const option_values *given, const char *pattern) {
    rule_search *search = malloc(sizeof *search);
    if (search != NULL) {
        list_folders(search, given, pattern);
    } else {
        report(PROGRAM, NULL, file_fault(ENOMEM));
    }
    return search;
}

// Returns an errno value.
static int read_rule(rule_search *search, const char *folder, size_t *length) {
    char path[PATH_MAX];
    int fault = ENOENT;
    if (snprintf(path, sizeof path, "%s/%s", folder, search->sought) < PATH_MAX) {
        input_file input;
        fault = input_open(&input, path);
        fault = fault != 0 ? fault : input_read_all(&input, LARGEST_RULE_FILE, &search->text, length);
        input_close(&input);
    }
    if (fault == ENOTDIR || fault == ENAMETOOLONG) {
        fault = ENOENT;
    } else if (fault != 0 && fault != ENOENT) {
        report(PROGRAM, path, file_fault(fault));
    }
    return fault;
}

// A file that is there but cannot be read ends the search, since a later one of its name may be another rule.
bool rule_search_find(void *context, const char *name, const void **bytes, size_t *length) {
    rule_search *search = context;
    int fault = ENOENT;
    free(search->text);
    search->text = NULL;
    snprintf(search->sought, sizeof search->sought, "%s.rule", name);
    for (size_t i = 0; fault == ENOENT && i < search->count; i++) {
        fault = read_rule(search, search->folders[i], length);
    }
    *bytes = search->text;
    return fault == 0;
}

void rule_search_report(const rule_search *search, const char *file, parlor_error *error) {
    const char *option = parlor_error_option(error);
    const bool is_missing = option != NULL && strcmp(option, "rules") == 0;
    report_error(PROGRAM, file, error);
    if (is_missing) {
        fputs(PROGRAM ": looked for ", stderr);
        print_escaped(stderr, search->sought);
        for (size_t i = 0; i < search->count; i++) {
            fputs(i == 0 ? " in " : ", ", stderr);
            print_escaped(stderr, search->folders[i]);
        }
        fputc('\n', stderr);
    }
}

void rule_search_free(rule_search *search) {
    free(search != NULL ? search->text : NULL);
    free(search);
}
