#include "life/player/run.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "life/facts.h"
#include "life/player/long_call.h"

parlor_status run_open(life_run *run, life_console *console, const parlor_universe *start,
                       const life_options *options, parlor_error **error) {
    *run = (life_run){.console = console,
                      .speed.generations_a_second = (double)options->speed,
                      .next_seed = options->seed + options->random,
                      .density = options->density};
    const parlor_status status = parlor_history_new(start, &run->history, error);
    run->universe = parlor_history_present(run->history);
    return status;
}

void run_close(life_run *run) { parlor_history_free(run->history); }

bool run_is_moving(const life_run *run) {
    return run->is_running && !console_is_covered(run->console) && !run->console->is_over;
}

void run_set_running(life_run *run, bool is_running) {
    run->is_running = is_running;
    speed_restart(&run->speed);
}

void run_toggle(life_run *run) { run_set_running(run, !run->is_running); }

void run_faster(life_run *run) { speed_raise(&run->speed); }

void run_slower(life_run *run) { speed_lower(&run->speed); }

static bool step(life_run *run, int64_t generations, stop_rule stop) {
    parlor_error *error = NULL;
    long_call call = long_call_begin(run->console, generations < 0 ? "going back" : "running", stop);
    const parlor_status status =
        parlor_history_step(run->history, generations, long_call_progress, &call, &error);
    if (status == PARLOR_ERROR_CANCELLED) {
        parlor_error_free(error);
    } else if (!console_check(run->console, status, &error)) {
        run_set_running(run, false);
    }
    return status == PARLOR_OK;
}

void run_frame(life_run *run) {
    speed_tick(&run->speed);
    step(run, speed_stride(&run->speed), STOP_BY_ANY_KEY);
}

bool run_pending_steps(life_run *run) {
    if (run->pending_steps == 0) {
        return true;
    }
    char *before = fact_text(run->universe, PARLOR_FACT_GENERATION);
    const bool has_stepped = step(run, run->pending_steps, STOP_BY_ESCAPE);
    char *after = fact_text(run->universe, PARLOR_FACT_GENERATION);
    const bool is_stuck = has_stepped && before != NULL && after != NULL && strcmp(before, after) == 0;
    free(before);
    free(after);
    run->pending_steps = 0;
    return !is_stuck;
}

// Steps in opposite directions do not simply cancel out, since one may be held up by the start.
static void add_pending(life_run *run, int direction) {
    if (run->pending_steps * direction < 0) {
        run_pending_steps(run);
    }
    run->pending_steps += direction;
    run_set_running(run, false);
}

void run_step_forward(life_run *run) { add_pending(run, 1); }

void run_step_back(life_run *run) { add_pending(run, -1); }

bool run_go_to(life_run *run, const char *generation) {
    parlor_error *error = NULL;
    long_call call = long_call_begin(run->console, "going there", STOP_BY_LATER_KEY);
    run_set_running(run, false);
    run->leap = LEAP_IN_TIME;
    return console_check(run->console,
                         parlor_history_go_to(run->history, generation, long_call_progress, &call, &error),
                         &error);
}

static void answer_generation(void *run, const char *generation) { run_go_to(run, generation); }

void run_ask_generation(life_run *run) {
    question_ask(&run->console->question, QUESTION_NUMBER, answer_generation, run,
                 "go to generation (N or 2^K): ");
}

typedef parlor_status (*history_call)(parlor_history *, parlor_progress_fn, void *, parlor_error **);

static bool retrace(life_run *run, history_call go, const char *activity) {
    parlor_error *error = NULL;
    long_call call = long_call_begin(run->console, activity, STOP_BY_LATER_KEY);
    const parlor_status status = go(run->history, long_call_progress, &call, &error);
    if (status != PARLOR_ERROR_ARGUMENT) {
        run_set_running(run, false);
        run->leap = LEAP_IN_TIME;
    }
    return console_check(run->console, status, &error);
}

bool run_go_to_unsaved(life_run *run) { return retrace(run, parlor_history_go_to_unsaved, "going there"); }

void run_undo(life_run *run) { retrace(run, parlor_history_undo, "undoing"); }

void run_redo(life_run *run) { retrace(run, parlor_history_redo, "redoing"); }

bool run_open_pattern(life_run *run, const parlor_universe *start, bool is_edit) {
    parlor_error *error = NULL;
    run_set_running(run, false);
    run->leap = LEAP_TO_NEW_PATTERN;
    return console_check(run->console, parlor_history_restart(run->history, start, is_edit, &error), &error);
}

bool run_go_on_from(life_run *run, const parlor_universe *present) {
    parlor_error *error = NULL;
    run->leap = LEAP_IN_TIME;
    return console_check(run->console, parlor_history_go_on_from(run->history, present, &error), &error);
}

void run_start_here(life_run *run) {
    if (run_go_on_from(run, run->universe)) {
        console_say(run->console, "this is now the start, which r comes back to; u undoes that");
    }
}

void run_reset(life_run *run) {
    parlor_error *error = NULL;
    const uint64_t revision = parlor_history_revision(run->history);
    if (console_check(run->console, parlor_history_reset(run->history, &error), &error) &&
        parlor_history_revision(run->history) != revision) {
        console_say(run->console, "edits made after the start are gone; u brings them back");
    }
    run->leap = LEAP_IN_TIME;
}

void run_new_soup(life_run *run) {
    parlor_error *error = NULL;
    const uint64_t seed = run->next_seed++;
    if (console_check(run->console, parlor_history_randomize(run->history, seed, run->density, &error),
                      &error)) {
        console_say(run->console, "random soup; to repeat it, use --random --seed %" PRIu64 "; u goes back",
                    seed);
        run->leap = LEAP_TO_NEW_PATTERN;
    }
}

void run_clear(life_run *run) {
    parlor_error *error = NULL;
    if (console_check(run->console, parlor_history_randomize(run->history, 0, 0, &error), &error)) {
        console_say(run->console, "cleared; u brings it back");
    }
}
