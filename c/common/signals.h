// Signals. There is one handler. It only raises flags, and the program acts on them where it is safe to.

#ifndef C_COMMON_SIGNALS_H_
#define C_COMMON_SIGNALS_H_

#include <stdbool.h>

enum {
    SIGNALS_STOP = 1,      // Ctrl-C, SIGTERM, SIGHUP and the others that ask a program to end.
    SIGNALS_PIPE = 2,      // SIGPIPE, which then counts as one of those.
    SIGNALS_TERMINAL = 4,  // Ctrl-Z, `fg` and resizes.
};

enum { FOR_EVER = -1 };

// Some signals, a bit for each.
typedef unsigned signal_set;

// Starts catching the `kinds` of signal, and returns those that were not caught already. One that the parent
// chose to ignore, as nohup does, stays ignored. A call that is blocked when one comes fails with EINTR.
signal_set signals_catch(int kinds);

// Stops catching these. If one of them has asked the program to end, it now does.
void signals_release(signal_set caught);

// Whether a signal has asked the program to end, and whether it was one of `caught`.
bool signals_ending(void);
bool signals_ending_by(signal_set caught);

// Whether the user will not wait for work to be saved: Ctrl-C has come again, or SIGQUIT has come.
bool signals_ending_now(void);

// Ends the program by the signal that asked it to, if one did, so that its parent can tell. Call it last.
void signals_pass_on(void);

// Sends SIGTSTP to this program and the rest of its job, as the terminal does for Ctrl-Z.
void signals_ask_job_to_suspend(void);

// Whether SIGTSTP has come, and the program has not been continued since.
bool signals_want_suspend(void);

// Stops the program if that is still wanted, and returns when it is continued.
void signals_suspend(void);

// Whether the terminal has been resized, or used by another program, since this was last asked.
bool signals_take_redraw(void);

// Returns a descriptor that has input whenever a signal comes, or -1. Call it once.
int signals_open_wakeup(void);
void signals_close_wakeup(int wakeup);

// Sleeps until `descriptor` has input, a flag is raised or `seconds` pass, which may be FOR_EVER.
// Returns whether there is input.
bool signals_sleep(int wakeup, int descriptor, double seconds);

#endif  // C_COMMON_SIGNALS_H_
