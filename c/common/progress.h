// Long batch runs: a progress line on standard error, and signals that cancel the call under way.

#ifndef C_COMMON_PROGRESS_H_
#define C_COMMON_PROGRESS_H_

#include <stdbool.h>

#include "parlor.h"

typedef struct {
    const char *activity;
    double started;   // In seconds.
    double next_due;  // When the line is next drawn.
    int width;        // Of the line that is on the screen.
} progress_meter;

// By a clock that never goes back.
double seconds_now(void);

// From here on there is work to keep, so Ctrl-C, SIGTERM and SIGHUP end the program only once main returns.
// Until then they make progress_report return false. `activity` is a word such as "running", and is borrowed.
void progress_begin(progress_meter *meter, const char *activity);

// A parlor_progress_fn whose context is a progress_meter. After a second it shows the share that is done,
// if standard error is a terminal.
bool progress_report(void *context, double done);

// The parts of progress_report, for a line that tells something else.
bool progress_is_watched(void);
bool progress_is_due(progress_meter *meter);
void progress_show(progress_meter *meter, const char *state);

// Wipes the line.
void progress_end(progress_meter *meter);

// Whether one of those signals has come.
bool was_interrupted(void);

// A parlor_progress_fn that shows nothing.
bool until_interrupted(void *context, double done);

// Frees `error`, which is only what the signal left if one has come.
void report_unless_interrupted(const char *program, parlor_error *error);

#endif  // C_COMMON_PROGRESS_H_
