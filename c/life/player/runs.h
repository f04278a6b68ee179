// Changing the run as a whole: its start, its rule and its board; and undo and redo.

#ifndef C_LIFE_PLAYER_RUNS_H_
#define C_LIFE_PLAYER_RUNS_H_

#include "life/player/game.h"

// Starts again from a copy of `pattern`, paused and fitted. Returns false after a message.
bool runs_open(life_game *game, const parlor_universe *pattern);

// These make the present the start.
void runs_start_here(life_game *game);
void runs_set_rule(life_game *game, const char *rule);
void runs_ask_rule(life_game *game);
void runs_move_to_plane(life_game *game);

void runs_undo(life_game *game);
void runs_redo(life_game *game);

#endif  // C_LIFE_PLAYER_RUNS_H_
