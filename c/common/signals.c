#include "common/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stddef.h>
#include <sys/select.h>
#include <time.h>
#include <unistd.h>

static const struct {
    int number;
    int kind;
} SIGNALS[] = {
    {SIGINT, SIGNALS_STOP},       {SIGTERM, SIGNALS_STOP},     {SIGHUP, SIGNALS_STOP},
    {SIGQUIT, SIGNALS_STOP},      {SIGXCPU, SIGNALS_STOP},     {SIGXFSZ, SIGNALS_STOP},
    {SIGPIPE, SIGNALS_PIPE},      {SIGTSTP, SIGNALS_TERMINAL}, {SIGCONT, SIGNALS_TERMINAL},
    {SIGWINCH, SIGNALS_TERMINAL},
};

// `timeout` sends its signal twice, and so does a nervous finger. Ctrl-C counts again only after this long.
enum { SIGNAL_COUNT = sizeof SIGNALS / sizeof SIGNALS[0], REPEAT_TENTHS = 5, TENTHS_MASK = 0x3fffffff };

static volatile sig_atomic_t ending_signal = 0;
static volatile sig_atomic_t ending_time = 0;
static volatile sig_atomic_t ending_now = 0;
static volatile sig_atomic_t suspend_wanted = 0;
static volatile sig_atomic_t redraw_wanted = 0;
// The handler may run on one of the library's threads, so it wakes signals_sleep through a pipe.
static volatile sig_atomic_t wakeup_writer = -1;

static void set_handler(int number, void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler};
    sigfillset(&action.sa_mask);
    sigaction(number, &action, NULL);
}

static void note_ending(int number) {
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    const int tenths = (int)((now.tv_sec * 10 + now.tv_nsec / 100000000) & TENTHS_MASK);
    if (ending_signal == 0) {
        ending_time = tenths;
        ending_signal = number;
        // Whoever read the messages may have got the signal too, and that must not cut a save short.
        set_handler(SIGPIPE, SIG_IGN);
    }
    if (number == SIGQUIT || (number == SIGINT && ((tenths - ending_time) & TENTHS_MASK) > REPEAT_TENTHS)) {
        ending_now = 1;
    }
}

// SIGXFSZ needs no flag: once it is caught, the write that raised it fails with EFBIG.
static void raise_flag(int number) {
    const int fault = errno;
    if (number == SIGTSTP) {
        suspend_wanted = 1;
    } else if (number == SIGCONT) {
        suspend_wanted = 0;
        redraw_wanted = 1;
    } else if (number == SIGWINCH) {
        redraw_wanted = 1;
    } else if (number != SIGXFSZ) {
        note_ending(number);
    }
    if (wakeup_writer >= 0) {
        // It fails only if the pipe is full, which wakes the sleeper as well.
        const ssize_t written = write(wakeup_writer, "", 1);
        (void)written;
    }
    errno = fault;
}

signal_set signals_catch(int kinds) {
    signal_set caught = 0;
    for (int i = 0; i < SIGNAL_COUNT; i++) {
        struct sigaction before;
        if ((SIGNALS[i].kind & kinds) != 0 && sigaction(SIGNALS[i].number, NULL, &before) == 0 &&
            before.sa_handler == SIG_DFL) {
            set_handler(SIGNALS[i].number, raise_flag);
            caught |= 1u << i;
        }
    }
    return caught;
}

void signals_release(signal_set caught) {
    for (int i = 0; i < SIGNAL_COUNT; i++) {
        if ((caught >> i & 1) != 0) {
            set_handler(SIGNALS[i].number, SIG_DFL);
        }
    }
    if (signals_ending_by(caught)) {
        signals_pass_on();
    }
}

bool signals_ending(void) { return ending_signal != 0; }

bool signals_ending_by(signal_set caught) {
    bool is_among = false;
    for (int i = 0; i < SIGNAL_COUNT; i++) {
        is_among = is_among || ((caught >> i & 1) != 0 && SIGNALS[i].number == ending_signal);
    }
    return is_among;
}

bool signals_ending_now(void) { return ending_now != 0; }

void signals_pass_on(void) {
    if (ending_signal != 0) {
        set_handler(ending_signal, SIG_DFL);
        raise(ending_signal);
    }
}

void signals_ask_job_to_suspend(void) {
    kill(0, SIGTSTP);
    // The signal may be ignored, and then nothing else would ask for this.
    redraw_wanted = 1;
}

bool signals_want_suspend(void) { return suspend_wanted != 0; }

// A wrapper script stops first, so `fg` may come at any moment here, and to stop after it would hang the job.
// The stop is therefore made pending before the last look at the flag: from then on SIGCONT discards it.
void signals_suspend(void) {
    sigset_t stop;
    sigemptyset(&stop);
    sigaddset(&stop, SIGTSTP);
    pthread_sigmask(SIG_BLOCK, &stop, NULL);
    pthread_kill(pthread_self(), SIGTSTP);
    set_handler(SIGTSTP, suspend_wanted ? SIG_DFL : SIG_IGN);
    suspend_wanted = 0;
    pthread_sigmask(SIG_UNBLOCK, &stop, NULL);
    set_handler(SIGTSTP, raise_flag);
    redraw_wanted = 1;
}

bool signals_take_redraw(void) {
    const bool is_wanted = redraw_wanted != 0;
    if (is_wanted) {
        redraw_wanted = 0;
    }
    return is_wanted;
}

int signals_open_wakeup(void) {
    int ends[2] = {-1, -1};
    if (pipe(ends) == 0) {
        fcntl(ends[1], F_SETFL, O_NONBLOCK);
        wakeup_writer = ends[1];
    }
    return ends[0];
}

void signals_close_wakeup(int wakeup) {
    if (wakeup >= 0) {
        const int writer = wakeup_writer;
        wakeup_writer = -1;
        close(writer);
        close(wakeup);
    }
}

bool signals_sleep(int wakeup, int descriptor, double seconds) {
    struct timeval limit = {(time_t)seconds, (suseconds_t)((seconds - (double)(time_t)seconds) * 1e6)};
    fd_set readable;
    FD_ZERO(&readable);
    FD_SET(descriptor, &readable);
    FD_SET(wakeup, &readable);
    const int count = (descriptor > wakeup ? descriptor : wakeup) + 1;
    const bool has_woken = !ending_signal && !suspend_wanted && !redraw_wanted &&
                           select(count, &readable, NULL, NULL, seconds < 0 ? NULL : &limit) > 0;
    if (has_woken && FD_ISSET(wakeup, &readable)) {
        char bytes[64];
        const ssize_t drained = read(wakeup, bytes, sizeof bytes);
        (void)drained;
    }
    return has_woken && FD_ISSET(descriptor, &readable) && !suspend_wanted;
}
