// Signals. A handler only raises a flag, and the game loop acts on it.

#ifndef C_LIFE_PLAYER_SIGNALS_H_
#define C_LIFE_PLAYER_SIGNALS_H_

#include <stdbool.h>

enum { FOR_EVER = -1 };

// Starts catching Ctrl-C, Ctrl-Z, resizes and the signals that end a program.
void signals_catch(void);

// Whether a signal has asked the program to end.
bool signals_ending(void);

// Each tells whether the thing has happened since it was last asked.
bool signals_take_suspend(void);
bool signals_take_redraw(void);

// Stops the program as Ctrl-Z does, and returns when it is continued.
void signals_suspend(void);

// Sleeps until `descriptor` has input, a flag is raised or `seconds` pass, which may be FOR_EVER.
// Returns whether there is input.
bool signals_sleep(int descriptor, double seconds);

// Ends the program by the signal that asked it to, if one did, so that its parent can tell. Call it last.
void signals_pass_on(void);

#endif  // C_LIFE_PLAYER_SIGNALS_H_
