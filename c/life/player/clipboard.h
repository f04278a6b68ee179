// The system's clipboard, set through the terminal (OSC 52), which also works over SSH.

#ifndef C_LIFE_PLAYER_CLIPBOARD_H_
#define C_LIFE_PLAYER_CLIPBOARD_H_

#include "life/player/terminal.h"
#include "parlor.h"

// Puts the pattern's RLE there. Returns false if that is longer than terminals take.
bool clipboard_set(const life_terminal *terminal, const parlor_universe *pattern);

#endif  // C_LIFE_PLAYER_CLIPBOARD_H_
