// The run: its history, and moving through that by running, stepping, jumping, undoing and starting again.

#ifndef C_LIFE_PLAYER_RUN_H_
#define C_LIFE_PLAYER_RUN_H_

#include <stdbool.h>
#include <stdint.h>

#include "life/flags.h"
#include "life/player/console.h"
#include "life/player/speed.h"
#include "parlor.h"

// How the present has changed, other than by steps and edits. It may have another rule or board too.
typedef enum { LEAP_NONE, LEAP_IN_TIME, LEAP_TO_NEW_PATTERN } run_leap;

typedef struct {
    life_console *console;
    parlor_history *history;
    const parlor_universe *universe;  // The history's present.
    life_speed speed;
    bool is_running;
    int64_t pending_steps;  // A burst of step keys is added up, and run as one step.
    run_leap leap;          // Until the camera and the editor have caught up with it.
    uint64_t next_seed;
    double density;
} life_run;

// Starts from a copy of `start`. Call run_close whether or not this succeeds.
parlor_status run_open(life_run *run, life_console *console, const parlor_universe *start,
                       const life_options *options, parlor_error **error);
void run_close(life_run *run);

// Whether generations are passing by themselves.
bool run_is_moving(const life_run *run);
void run_set_running(life_run *run, bool is_running);
void run_toggle(life_run *run);
void run_faster(life_run *run);
void run_slower(life_run *run);

// Runs the generations of one frame.
void run_frame(life_run *run);

// These two only count the step.
void run_step_forward(life_run *run);
void run_step_back(life_run *run);

// Takes the steps that have been counted. Returns false if they led back from the start.
bool run_pending_steps(life_run *run);

// These three pause, and return false after a message. The second is parlor_history_go_to_unsaved.
bool run_go_to(life_run *run, const char *generation);
bool run_go_to_unsaved(life_run *run);
bool run_open_pattern(life_run *run, const parlor_universe *start, bool is_edit);

// Starts again from the present, or from a copy of it that has been changed. False after a message.
bool run_go_on_from(life_run *run, const parlor_universe *present);

void run_ask_generation(life_run *run);
void run_reset(life_run *run);
void run_start_here(life_run *run);
void run_new_soup(life_run *run);
void run_clear(life_run *run);
void run_undo(life_run *run);
void run_redo(life_run *run);

#endif  // C_LIFE_PLAYER_RUN_H_
