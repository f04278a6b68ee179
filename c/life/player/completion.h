// The files and named objects that part of a name may stand for, likeliest first.

#ifndef C_LIFE_PLAYER_COMPLETION_H_
#define C_LIFE_PLAYER_COMPLETION_H_

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>

enum { MOST_COMPLETIONS = 64 };

typedef struct {
    char name[NAME_MAX + 2];  // Without its folder. A folder's own ends in "/".
    bool is_file;
    size_t rank;
} life_completion;

typedef struct {
    life_completion items[MOST_COMPLETIONS];
    size_t count;
    size_t chosen;
} life_completions;

void completions_find(life_completions *list, const char *typed);

// Puts the chosen one, if there is any, in place of `typed`. A file keeps the folder that was typed.
void completions_apply(const life_completions *list, char *typed, size_t capacity);

// No shell has seen what the user types, so "~/" is expanded here. Returns the length, as snprintf does.
int expand_home(const char *name, char path[PATH_MAX]);

#endif  // C_LIFE_PLAYER_COMPLETION_H_
