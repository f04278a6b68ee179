#include "life/progress.h"

#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "common/signals.h"

static const double QUIET_SECONDS = 1;
static const double SECONDS_BETWEEN_LINES = 0.2;

double seconds_now(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void progress_begin(progress_meter *meter, const char *activity) {
    const double now = seconds_now();
    *meter = (progress_meter){.activity = activity, .started = now, .next_due = now + QUIET_SECONDS};
    signals_catch(SIGNALS_STOP);
}

// A job in the background would write over whatever the user is doing.
static bool is_watched(void) {
    const pid_t foreground = tcgetpgrp(STDERR_FILENO);
    return isatty(STDERR_FILENO) && (foreground <= 0 || foreground == getpgrp());
}

bool progress_report(void *context, double done) {
    progress_meter *meter = context;
    const double now = seconds_now();
    if (now >= meter->next_due) {
        meter->next_due = now + SECONDS_BETWEEN_LINES;
        if (is_watched()) {
            meter->width = fprintf(stderr, "\r%s: %5.1f%% after %.0f s; Ctrl-C stops ", meter->activity,
                                   100 * done, now - meter->started);
        }
    }
    return !signals_ending();
}

void progress_end(progress_meter *meter) {
    if (meter->width > 0) {
        // The terminal may have added "^C".
        fprintf(stderr, "\r%*s\r", meter->width + 2, "");
    }
}

bool was_interrupted(void) { return signals_ending(); }
