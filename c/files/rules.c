#include "files/rules.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "files/faults.h"
#include "files/input.h"

enum { LARGEST_RULE_FILE = 64 << 20 };

static const char *const EXTENSIONS[] = {"rule", "table", "tree"};

struct files_rules {
    char *folders;  // In the order that they are tried, each with its terminator.
    size_t length;
    char *text;  // Of the last file found.
    char *failure;
};

static void list_folders(FILE *list, const char *const *given, size_t count, const char *pattern) {
    const char *slash = pattern != NULL ? strrchr(pattern, '/') : NULL;
    const char *home = getenv("HOME");
    for (size_t i = 0; i < count; i++) {
        fprintf(list, "%s%c", given[i], '\0');
    }
    if (pattern != NULL) {
        fprintf(list, "%.*s%c", slash != NULL ? (int)(slash - pattern) : 1, slash != NULL ? pattern : ".",
                '\0');
    }
    if (home != NULL) {
        fprintf(list, "%s/.golly/Rules%c", home, '\0');
    }
    fprintf(list, "/usr/local/share/golly/Rules%c/usr/share/golly/Rules%c", '\0', '\0');
}

files_rules *files_rules_new(const char *const *folders, size_t count, const char *pattern) {
    files_rules *rules = calloc(1, sizeof *rules);
    FILE *list = rules != NULL ? open_memstream(&rules->folders, &rules->length) : NULL;
    bool is_whole = false;
    if (list != NULL) {
        list_folders(list, folders, count, pattern);
        is_whole = !ferror(list);
        is_whole = fclose(list) == 0 && is_whole;
    }
    if (!is_whole) {
        files_rules_free(rules);
    }
    return is_whole ? rules : NULL;
}

// Tries each extension. `path` becomes that of the last file tried.
static int read_rule(files_rules *rules, const char *folder, const char *name, char path[PATH_MAX],
                     size_t *length) {
    int fault = ENOENT;
    for (size_t i = 0; fault == ENOENT && i < sizeof EXTENSIONS / sizeof EXTENSIONS[0]; i++) {
        if (snprintf(path, PATH_MAX, "%s/%s.%s", folder, name, EXTENSIONS[i]) < PATH_MAX) {
            input_file input;
            fault = input_open(&input, path);
            fault = fault != 0 ? fault : input_read_all(&input, LARGEST_RULE_FILE, &rules->text, length);
            input_close(&input);
        }
        fault = fault == ENOTDIR || fault == ENAMETOOLONG ? ENOENT : fault;
    }
    return fault;
}

static void explain(files_rules *rules, const char *name, const char *path, int fault) {
    size_t length = 0;
    FILE *words = open_memstream(&rules->failure, &length);
    if (words != NULL && fault != ENOENT) {
        fprintf(words, "%s: %s", path, file_fault(fault));
    } else if (words != NULL) {
        fprintf(words, "looked for %s.rule", name);
        for (size_t at = 0; at < rules->length; at += strlen(rules->folders + at) + 1) {
            fprintf(words, "%s%s", at == 0 ? " in " : ", ", rules->folders + at);
        }
    }
    if (words != NULL) {
        fclose(words);
    }
}

static void forget_last(files_rules *rules) {
    free(rules->text);
    free(rules->failure);
    rules->text = NULL;
    rules->failure = NULL;
}

bool files_rules_find(void *context, const char *name, const void **bytes, size_t *length) {
    files_rules *rules = context;
    char path[PATH_MAX] = "";
    int fault = ENOENT;
    forget_last(rules);
    for (size_t at = 0; fault == ENOENT && at < rules->length; at += strlen(rules->folders + at) + 1) {
        fault = read_rule(rules, rules->folders + at, name, path, length);
    }
    if (fault != 0) {
        explain(rules, name, path, fault);
    }
    *bytes = rules->text;
    return fault == 0;
}

const char *files_rules_failure(const files_rules *rules) {
    return rules->failure != NULL ? rules->failure : "";
}

void files_rules_free(files_rules *rules) {
    if (rules != NULL) {
        forget_last(rules);
        free(rules->folders);
        free(rules);
    }
}
