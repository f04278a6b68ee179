// Acting on keys, and those actions of the table in bindings.c that belong to no other part.

#ifndef C_LIFE_PLAYER_COMMANDS_H_
#define C_LIFE_PLAYER_COMMANDS_H_

#include "life/player/game.h"

// Acts on all the keys that have been read, so that a burst of them costs one frame.
void commands_handle_keys(life_game *game);

void command_run_or_pause(life_game *game);
void command_faster(life_game *game);
void command_slower(life_game *game);
void command_pan(life_game *game);
void command_zoom(life_game *game);
void command_fit(life_game *game);
void command_fit_without_ships(life_game *game);
void command_keep_fitting(life_game *game);
void command_toggle_graph(life_game *game);
void command_redraw(life_game *game);

// Ends the game, unless there are unsaved edits to ask about.
void command_quit(life_game *game);

void command_unknown(life_game *game);

#endif  // C_LIFE_PLAYER_COMMANDS_H_
