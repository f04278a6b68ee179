#include "life/player/saving.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "common/files.h"
#include "life/picture.h"
#include "life/player/long_call.h"
#include "life/player/selection.h"

// A GIF shows this many generations from the present, or else one whole period of a run that repeats.
enum { GIF_GENERATIONS = 100, LONGEST_GIF_PERIOD = 400, LONGEST_COUNT = 24 };

typedef struct {
    const parlor_universe *universe;
    const char *path;
    uint64_t period;  // Or 0.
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

static bool write_pattern(saving_job *job, parlor_error **error) {
    const char *format = parlor_universe_format_for(job->universe, job->path);
    parlor_universe_format_loss(job->universe, format, job->remark, sizeof job->remark, NULL, NULL);
    return output_open_verbatim(&job->output, job->path) == 0 &&
           parlor_universe_write(job->universe, format, write_part, go_on, job, error) == PARLOR_OK;
}

static bool write_png(saving_job *job, parlor_error **error) {
    return output_open(&job->output, job->path) == 0 &&
           parlor_universe_write_png(job->universe, NULL, write_part, go_on, job, error) == PARLOR_OK;
}

static bool write_gif(saving_job *job, parlor_error **error) {
    char generations[LONGEST_COUNT];
    const bool loops = job->period > 0 && job->period <= LONGEST_GIF_PERIOD;
    snprintf(generations, sizeof generations, "%" PRIu64, loops ? job->period : GIF_GENERATIONS);
    snprintf(job->remark, sizeof job->remark,
             loops ? "it loops with period %s" : "it shows the next %s generations", generations);
    return output_open(&job->output, job->path) == 0 &&
           parlor_universe_write_gif(job->universe, NULL, generations, write_part, go_on, job, error) ==
               PARLOR_OK;
}

static bool (*const WRITERS[])(saving_job *, parlor_error **) = {
    [PICTURE_NONE] = write_pattern, [PICTURE_PNG] = write_png, [PICTURE_GIF] = write_gif};

// Returns whether it is saved.
static bool write_file(life_console *console, saving_job *job) {
    const picture_format picture = picture_of_path(job->path);
    parlor_error *error = NULL;
    job->call = long_call_begin(console, "saving", STOP_BY_LATER_KEY);
    const bool is_saved = WRITERS[picture](job, &error) && output_commit(&job->output) == 0;
    output_abandon(&job->output);
    if (is_saved) {
        console_say(console, "saved %s", job->path);
        console_add_line(console, job->remark);
    } else {
        // Keys that were typed ahead, perhaps a `q`, took it that the save would succeed.
        keys_drop(&console->keys);
        console_say(console, "not saved: %s: %s", job->path,
                    job->output.fault != 0 ? file_fault(job->output.fault) : "");
        console_add_error(console, job->output.fault != 0 ? NULL : error);
    }
    parlor_error_free(error);
    return is_saved;
}

static void save_selection(life_saving *saving) {
    parlor_universe *part = selection_extract(saving->editor);
    saving_job job = {.universe = part, .path = saving->path};
    if (part != NULL) {
        write_file(saving->editor->console, &job);
    }
    parlor_universe_free(part);
}

static void save_present(life_saving *saving) {
    const life_run *run = saving->editor->run;
    saving_job job = {.universe = run->universe, .path = saving->path};
    size_t unused = 0;
    if (picture_of_path(saving->path) == PICTURE_GIF) {
        parlor_history_cycle(run->history, &job.period, NULL, 0, &unused, long_call_one_slice, NULL, NULL);
    }
    // Only a file that reads back as the same run keeps the edits.
    const bool is_pattern = write_file(run->console, &job) && picture_of_path(saving->path) == PICTURE_NONE;
    if (is_pattern && job.remark[0] != '\0' && parlor_history_unsaved(run->history) != 0) {
        console_add_line(run->console, "so the edits still count as unsaved");
    } else if (is_pattern && parlor_history_mark_saved(run->history, NULL) == PARLOR_OK) {
        const uint32_t unsaved = parlor_history_unsaved(run->history);
        console_add_line(run->console, unsaved & PARLOR_UNSAVED_LATER
                                           ? "the edits at later generations are not in it"
                                           : "");
        if (unsaved == 0) {
            recovery_forget(saving->recovery);
        }
    }
}

static void answer_later_edits(void *context, const char *answer) {
    life_saving *saving = context;
    if (answer[0] == 'n' ||
        ((answer[0] == 'y' || answer[0] == KEY_ENTER) && run_go_to_unsaved(saving->editor->run))) {
        save_present(saving);
    } else {
        console_add_line(saving->editor->console, "not saved");
    }
}

static void save(life_saving *saving) {
    const life_run *run = saving->editor->run;
    if (saving->is_of_selection) {
        save_selection(saving);
    } else if (picture_of_path(saving->path) == PICTURE_NONE &&
               (parlor_history_unsaved(run->history) & PARLOR_UNSAVED_LATER) != 0) {
        question_ask(&run->console->question, QUESTION_CHOICE, answer_later_edits, saving,
                     "there are edits at later generations; go to the last, and save that? "
                     "(y, or n to save this generation without them)");
    } else {
        save_present(saving);
    }
}

static void answer_overwrite(void *context, const char *answer) {
    life_saving *saving = context;
    if (answer[0] == 'y') {
        save(saving);
    } else {
        console_say(saving->editor->console, "not saved");
    }
}

static void answer_name(void *context, const char *name) {
    life_saving *saving = context;
    life_console *console = saving->editor->console;
    const char *path = saving->path;
    char expanded[PATH_MAX];
    const bool is_folder = name[strlen(name) - 1] == '/';
    const bool is_picture = picture_of_path(name) != PICTURE_NONE;
    // RLE is the format that loses nothing.
    const char *extension = is_folder || is_picture || parlor_format_of_path(name) != NULL ? "" : ".rle";
    struct stat file;
    if (expand_home(name, expanded) >= PATH_MAX ||
        snprintf(saving->path, PATH_MAX, "%s%s", expanded, extension) >= PATH_MAX) {
        console_say(console, "not saved: the name is too long");
    } else if (is_folder || is_written_directly(path)) {
        console_say(console, "not saved: %s is no ordinary file; choose another name", path);
    } else if (is_picture && would_replace(path, saving->input)) {
        console_say(console, "not saved: %s holds the pattern; choose another name for the picture", path);
    } else if (lstat(path, &file) == 0) {
        question_ask(&console->question, QUESTION_CHOICE, answer_overwrite, saving,
                     "%s exists; overwrite it? (y/n)", path);
    } else {
        save(saving);
    }
}

static void ask_name(life_saving *saving, bool is_of_selection) {
    saving->is_of_selection = is_of_selection;
    question_ask(&saving->editor->console->question, QUESTION_TEXT, answer_name, saving,
                 "save %sas (.rle, .mc, .cells, .png, .gif): ", is_of_selection ? "the selection " : "");
}

void saving_ask(life_saving *saving) { ask_name(saving, editor_mode_of(saving->editor) == MODE_SELECT); }

static void answer_quit(void *context, const char *answer) {
    life_saving *saving = context;
    life_run *run = saving->editor->run;
    const bool are_in_sight = (parlor_history_unsaved(run->history) & PARLOR_UNSAVED_PRESENT) != 0;
    if (answer[0] == 'y') {
        saving->gives_up_edits = true;
        run->console->is_over = true;
        recovery_forget(saving->recovery);
    } else if (answer[0] == 's' && (are_in_sight || run_go_to_unsaved(run))) {
        ask_name(saving, false);
    }
}

void saving_quit(life_saving *saving) {
    life_console *console = saving->editor->console;
    const uint32_t unsaved = parlor_history_unsaved(saving->editor->run->history);
    const char *where = unsaved & PARLOR_UNSAVED_PRESENT ? ""
                        : unsaved & PARLOR_UNSAVED_LATER ? " at later generations"
                                                         : " that u would bring back";
    if (unsaved != 0) {
        question_ask(&console->question, QUESTION_CHOICE, answer_quit, saving,
                     "quit with unsaved edits%s? (y/n, or s to save)", where);
    } else {
        console->is_over = true;
    }
}

void saving_interrupt(life_saving *saving) {
    life_console *console = saving->editor->console;
    if (console->question.kind == QUESTION_NONE || console->question.on_answer != answer_quit) {
        saving_quit(saving);
    } else {
        console->is_over = true;
    }
    if (console->is_over) {
        terminal_interrupt(&console->terminal);
    }
}
