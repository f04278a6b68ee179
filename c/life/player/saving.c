#include "life/player/saving.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "common/files.h"
#include "life/player/work.h"

typedef struct {
    output_file output;
    life_work work;
} saving_job;

static bool write_part(void *context, const void *bytes, size_t length) {
    saving_job *job = context;
    return output_write(&job->output, bytes, length);
}

static bool go_on(void *context, double done) {
    saving_job *job = context;
    return work_go_on(&job->work, done);
}

void saving_choose(life_game *game, const char *name) {
    // No shell has seen the name, so "~/" is expanded here. RLE is the format that loses nothing.
    const char *home = strncmp(name, "~/", 2) == 0 ? getenv("HOME") : NULL;
    const bool is_folder = name[strlen(name) - 1] == '/';
    const int length =
        snprintf(game->path, sizeof game->path, "%s%s%s", home != NULL ? home : "", name + (home != NULL),
                 is_folder || parlor_format_of_path(name) != NULL ? "" : ".rle");
    struct stat file;
    if (length >= (int)sizeof game->path) {
        game_say(game, "not saved: the name is too long");
    } else if (is_folder || (stat(game->path, &file) == 0 && !S_ISREG(file.st_mode))) {
        game_say(game, "not saved: %s is no ordinary file; choose another name", game->path);
    } else if (lstat(game->path, &file) == 0) {
        game->focus = FOCUS_OVERWRITE;
    } else {
        saving_write(game);
    }
}

void saving_write(life_game *game) {
    const char *format = parlor_format_of_path(game->path);
    saving_job job = {.work = work_begin(game, "saving")};
    parlor_error *error = NULL;
    const bool is_saved =
        output_open(&job.output, game->path) == 0 &&
        parlor_universe_write(game->universe, format, write_part, go_on, &job, &error) == PARLOR_OK &&
        output_commit(&job.output) == 0;
    output_abandon(&job.output);
    if (is_saved) {
        char loss[LONGEST_MESSAGE] = "";
        parlor_universe_format_loss(game->universe, format, loss, sizeof loss, NULL, NULL);
        game_say(game, "saved %s\n%s", game->path, loss);
        game->saved_revision = parlor_history_revision(game->history);
    } else {
        // Keys that were typed ahead, perhaps a `q`, took it that the save would succeed.
        keys_drop(&game->keys);
        game_say(game, "not saved: %s: %s", game->path,
                 job.output.fault != 0 ? file_fault(job.output.fault) : parlor_error_message(error));
    }
    parlor_error_free(error);
}
