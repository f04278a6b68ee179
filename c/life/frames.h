// Plain frames, for when standard output is no terminal.

#ifndef C_LIFE_FRAMES_H_
#define C_LIFE_FRAMES_H_

#include "parlor.h"

// Prints a frame a generation, until the board repeats or for 100 generations. Returns the exit status.
int print_frames(const parlor_universe *universe);

#endif  // C_LIFE_FRAMES_H_
