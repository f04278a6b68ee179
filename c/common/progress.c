#include "common/progress.h"

#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "common/report.h"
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
bool progress_is_watched(void) {
    const pid_t foreground = tcgetpgrp(STDERR_FILENO);
    return isatty(STDERR_FILENO) && (foreground <= 0 || foreground == getpgrp());
}

bool progress_is_due(progress_meter *meter) {
    const double now = seconds_now();
    const bool is_due = now >= meter->next_due;
    if (is_due) {
        meter->next_due = now + SECONDS_BETWEEN_LINES;
    }
    return is_due;
}

void progress_show(progress_meter *meter, const char *state) {
    if (progress_is_watched()) {
        const int width = fprintf(stderr, "\r%s: %s; Ctrl-C stops ", meter->activity, state);
        fprintf(stderr, "%*s", meter->width > width ? meter->width - width : 0, "");
        meter->width = meter->width > width ? meter->width : width;
    }
}

bool progress_report(void *context, double done) {
    progress_meter *meter = context;
    if (progress_is_due(meter)) {
        char state[64];
        snprintf(state, sizeof state, "%5.1f%% after %.0f s", 100 * done, seconds_now() - meter->started);
        progress_show(meter, state);
    }
    return !signals_ending();
}

void progress_end(progress_meter *meter) {
    if (meter->width > 0) {
        // The terminal may have added "^C".
        fprintf(stderr, "\r%*s\r", meter->width + 2, "");
    }
    meter->width = 0;
}

bool was_interrupted(void) { return signals_ending(); }

void report_unless_interrupted(const char *program, parlor_error *error) {
    if (was_interrupted()) {
        parlor_error_free(error);
    } else {
        report_error(program, NULL, error);
    }
}

bool until_interrupted(void *context, double done) {
    (void)context;
    (void)done;
    return !was_interrupted();
}
