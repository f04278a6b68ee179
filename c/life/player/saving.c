#include "life/player/saving.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "common/files.h"
#include "life/picture.h"
#include "life/player/long_call.h"
#include "life/player/question.h"

// A GIF shows this many generations from the present, or else one whole period of a run that repeats.
enum { GIF_GENERATIONS = 100, LONGEST_GIF_PERIOD = 400, LONGEST_COUNT = 24 };

typedef struct {
    output_file output;
    long_call call;
    char remark[LONGEST_MESSAGE];  // What the user should know of the file.
} saving_job;

static bool write_part(void *context, const void *bytes, size_t length) {
    saving_job *job = context;
    return output_write(&job->output, bytes, length);
}

static bool go_on(void *context, double done) {
    saving_job *job = context;
    return long_call_progress(&job->call, done);
}

static bool write_pattern(const life_game *game, saving_job *job, parlor_error **error) {
    const char *format = parlor_format_of_path(game->path);
    parlor_universe_format_loss(game->universe, format, job->remark, sizeof job->remark, NULL, NULL);
    return output_open_verbatim(&job->output, game->path) == 0 &&
           parlor_universe_write(game->universe, format, write_part, go_on, job, error) == PARLOR_OK;
}

static bool write_png(const life_game *game, saving_job *job, parlor_error **error) {
    return output_open(&job->output, game->path) == 0 &&
           parlor_universe_write_png(game->universe, NULL, write_part, go_on, job, error) == PARLOR_OK;
}

static bool write_gif(const life_game *game, saving_job *job, parlor_error **error) {
    char generations[LONGEST_COUNT];
    uint64_t period = 0;
    size_t unused = 0;
    parlor_history_cycle(game->history, &period, NULL, 0, &unused, long_call_one_slice, NULL, NULL);
    const bool loops = period > 0 && period <= LONGEST_GIF_PERIOD;
    snprintf(generations, sizeof generations, "%" PRIu64, loops ? period : GIF_GENERATIONS);
    snprintf(job->remark, sizeof job->remark,
             loops ? "it loops with period %s" : "it shows the next %s generations", generations);
    return output_open(&job->output, game->path) == 0 &&
           parlor_universe_write_gif(game->universe, NULL, generations, write_part, go_on, job, error) ==
               PARLOR_OK;
}

static bool (*const WRITERS[])(const life_game *, saving_job *, parlor_error **) = {
    [PICTURE_NONE] = write_pattern, [PICTURE_PNG] = write_png, [PICTURE_GIF] = write_gif};

static void save(life_game *game) {
    const picture_format picture = picture_of_path(game->path);
    saving_job job = {.call = long_call_begin(game, "saving", STOP_BY_LATER_KEY)};
    parlor_error *error = NULL;
    const bool is_saved = WRITERS[picture](game, &job, &error) && output_commit(&job.output) == 0;
    output_abandon(&job.output);
    if (is_saved) {
        game_say(game, "saved %s\n%s", game->path, job.remark);
    } else {
        // Keys that were typed ahead, perhaps a `q`, took it that the save would succeed.
        keys_drop(&game->keys);
        game_say(game, "not saved: %s: %s", game->path,
                 job.output.fault != 0 ? file_fault(job.output.fault) : "");
        game_add_error(game, job.output.fault != 0 ? NULL : error);
    }
    // A picture cannot be opened again, so it leaves the edits unsaved.
    if (is_saved && picture == PICTURE_NONE) {
        game->saved_revision = parlor_history_revision(game->history);
    }
    parlor_error_free(error);
}

static void answer_overwrite(life_game *game, const char *answer) {
    if (answer[0] == 'y') {
        save(game);
    } else {
        game_say(game, "not saved");
    }
}

static void answer_name(life_game *game, const char *name) {
    // RLE is the format that loses nothing.
    char expanded[PATH_MAX];
    const bool is_folder = name[strlen(name) - 1] == '/';
    const bool is_picture = picture_of_path(name) != PICTURE_NONE;
    const char *extension = is_folder || is_picture || parlor_format_of_path(name) != NULL ? "" : ".rle";
    const int length = expand_home(name, expanded) < PATH_MAX
                           ? snprintf(game->path, sizeof game->path, "%s%s", expanded, extension)
                           : PATH_MAX;
    struct stat file;
    if (length >= (int)sizeof game->path) {
        game_say(game, "not saved: the name is too long");
    } else if (is_folder || is_written_directly(game->path)) {
        game_say(game, "not saved: %s is no ordinary file; choose another name", game->path);
    } else if (is_picture && would_replace(game->path, game->input)) {
        game_say(game, "not saved: %s holds the pattern; choose another name for the picture", game->path);
    } else if (lstat(game->path, &file) == 0) {
        question_ask(game, MODE_CHOICE, answer_overwrite, "%s exists; overwrite it? (y/n)", game->path);
    } else {
        save(game);
    }
}

void saving_ask(life_game *game) {
    question_ask(game, MODE_TEXT, answer_name, "save as (.rle, .mc, .cells, .png, .gif): ");
}
