#include "life/player/signals.h"

#include <signal.h>
#include <stddef.h>
#include <sys/select.h>
#include <time.h>
#include <unistd.h>

static const int CAUGHT[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP, SIGCONT, SIGWINCH};

static volatile sig_atomic_t ending_signal = 0;
static volatile sig_atomic_t suspend_wanted = 0;
static volatile sig_atomic_t redraw_wanted = 0;

static void raise_flag(int number) {
    if (number == SIGTSTP) {
        suspend_wanted = 1;
    } else if (number == SIGCONT || number == SIGWINCH) {
        redraw_wanted = 1;
    } else {
        ending_signal = number;
    }
}

static void set_handler(int number, void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler};
    sigemptyset(&action.sa_mask);
    sigaction(number, &action, NULL);
}

void signals_catch(void) {
    for (size_t i = 0; i < sizeof CAUGHT / sizeof CAUGHT[0]; i++) {
        // One that the parent chose to ignore, as nohup does, stays ignored.
        struct sigaction before;
        if (sigaction(CAUGHT[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN) {
            set_handler(CAUGHT[i], raise_flag);
        }
    }
}

bool signals_ending(void) { return ending_signal != 0; }

static bool take(volatile sig_atomic_t *raised) {
    const bool was_raised = *raised != 0;
    if (was_raised) {
        *raised = 0;
    }
    return was_raised;
}

bool signals_take_suspend(void) { return take(&suspend_wanted); }

bool signals_take_redraw(void) { return take(&redraw_wanted); }

void signals_suspend(void) {
    set_handler(SIGTSTP, SIG_DFL);
    kill(getpid(), SIGTSTP);
    set_handler(SIGTSTP, raise_flag);
    redraw_wanted = 1;
}

bool signals_sleep(int descriptor, double seconds) {
    const struct timespec limit = {(time_t)seconds, (long)((seconds - (double)(time_t)seconds) * 1e9)};
    sigset_t all;
    sigset_t usual;
    fd_set readable;
    FD_ZERO(&readable);
    FD_SET(descriptor, &readable);
    // Signals are held back between the look at the flags and the sleep, where one would go unnoticed.
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &usual);
    const bool has_input =
        !ending_signal && !suspend_wanted && !redraw_wanted &&
        pselect(descriptor + 1, &readable, NULL, NULL, seconds < 0 ? NULL : &limit, &usual) > 0;
    pthread_sigmask(SIG_SETMASK, &usual, NULL);
    return has_input;
}

void signals_pass_on(void) {
    if (ending_signal != 0) {
        set_handler(ending_signal, SIG_DFL);
        raise(ending_signal);
    }
}
