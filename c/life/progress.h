// Long batch runs: a progress line on standard error, and Ctrl-C that cancels the call under way.

#ifndef C_LIFE_PROGRESS_H_
#define C_LIFE_PROGRESS_H_

#include <signal.h>
#include <stdbool.h>

typedef struct {
    const char *activity;
    double started;   // In seconds.
    double next_due;  // When the line is next drawn.
    int width;        // Of the line that is on the screen.
    struct sigaction previous;
} progress_meter;

// By a clock that never goes back.
double seconds_now(void);

// From here to progress_end, Ctrl-C makes progress_report return false. `activity` is a word or two, such
// as "running", and is borrowed.
void progress_begin(progress_meter *meter, const char *activity);

// A parlor_progress_fn whose context is a progress_meter. After a second it shows the share that is done,
// if standard error is a terminal.
bool progress_report(void *context, double done);

// Wipes the line, and lets Ctrl-C end the program again.
void progress_end(progress_meter *meter);

// Whether Ctrl-C came between some progress_begin and its progress_end.
bool was_interrupted(void);

// Ends the program by SIGINT if it was interrupted, so that a shell's loop stops too. Call it last.
void end_if_interrupted(void);

#endif  // C_LIFE_PROGRESS_H_
