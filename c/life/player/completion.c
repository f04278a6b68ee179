#include "life/player/completion.h"

#include <dirent.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "parlor.h"

// How well a name matches. Within each kind, the shorter is the likelier.
enum { MATCH_EXACT, MATCH_WHOLE, MATCH_START, MATCH_WORD, MATCH_WITHIN, MATCH_NONE };

int expand_home(const char *name, char path[PATH_MAX]) {
    const char *home = strncmp(name, "~/", 2) == 0 ? getenv("HOME") : NULL;
    return snprintf(path, PATH_MAX, "%s%s", home != NULL ? home : "", name + (home != NULL));
}

static size_t folder_length(const char *typed) {
    const char *slash = strrchr(typed, '/');
    return slash != NULL ? (size_t)(slash + 1 - typed) : 0;
}

static size_t match_of(const char *name, const char *part) {
    const size_t length = strlen(part);
    const char *at = name;
    while (*at != '\0' && strncasecmp(at, part, length) != 0) {
        at++;
    }
    const size_t whole = strcmp(name, part) == 0 ? MATCH_EXACT : MATCH_WHOLE;
    return *at == '\0'  ? MATCH_NONE
           : at == name ? (name[length] == '\0' ? whole : MATCH_START)
                        : (strchr(" -_", at[-1]) != NULL ? MATCH_WORD : MATCH_WITHIN);
}

static bool comes_before(const life_completion *item, const life_completion *other) {
    return item->rank != other->rank ? item->rank < other->rank : strcmp(item->name, other->name) < 0;
}

// `ending` is NULL for an object.
static void offer(life_completions *list, const char *name, const char *ending, size_t match) {
    life_completion item = {.is_file = ending != NULL, .rank = match * NAME_MAX + strlen(name)};
    snprintf(item.name, sizeof item.name, "%s%s", name, item.is_file ? ending : "");
    size_t place = 0;
    while (place < list->count && comes_before(&list->items[place], &item)) {
        place++;
    }
    const bool is_there = place < list->count && strcmp(list->items[place].name, item.name) == 0;
    if (match != MATCH_NONE && place < MOST_COMPLETIONS && !is_there) {
        list->count += list->count < MOST_COMPLETIONS;
        memmove(list->items + place + 1, list->items + place, (list->count - place - 1) * sizeof item);
        list->items[place] = item;
    }
}

static void offer_files(life_completions *list, const char *typed) {
    const char *part = typed + folder_length(typed);
    char path[PATH_MAX];
    expand_home(typed, path);
    path[folder_length(path)] = '\0';
    DIR *folder = opendir(path[0] != '\0' ? path : ".");
    for (const struct dirent *entry; folder != NULL && (entry = readdir(folder)) != NULL;) {
        const size_t match =
            entry->d_name[0] == '.' && part[0] != '.' ? MATCH_NONE : match_of(entry->d_name, part);
        struct stat file;
        if (match != MATCH_NONE && fstatat(dirfd(folder), entry->d_name, &file, 0) == 0) {
            offer(list, entry->d_name, S_ISDIR(file.st_mode) ? "/" : "", match);
        }
    }
    if (folder != NULL) {
        closedir(folder);
    }
}

void completions_find(life_completions *list, const char *typed) {
    list->count = list->chosen = 0;
    if (typed[0] != '\0') {
        offer_files(list, typed);
    }
    // Some objects have a slash in their names, but a folder that holds a match is likelier.
    const bool is_path = list->count > 0 && folder_length(typed) > 0;
    for (size_t i = 0; typed[0] != '\0' && !is_path && parlor_object_name(i) != NULL; i++) {
        offer(list, parlor_object_name(i), NULL, match_of(parlor_object_name(i), typed));
    }
}

void completions_apply(const life_completions *list, char *typed, size_t capacity) {
    if (list->count > 0) {
        const life_completion *chosen = &list->items[list->chosen];
        const size_t kept = chosen->is_file ? folder_length(typed) : 0;
        snprintf(typed + kept, capacity - kept, "%s", chosen->name);
    }
}
