// A game in progress: its parts, each of which holds its own state and points to those that it needs.

#ifndef C_LIFE_PLAYER_GAME_H_
#define C_LIFE_PLAYER_GAME_H_

#include <stdbool.h>

#include "life/load.h"
#include "life/player/bindings.h"
#include "life/player/status.h"

typedef struct {
    // What is shown, and what is played.
    life_console console;
    life_run run;
    life_camera camera;
    life_framing framing;
    life_status status;
    life_graph graph;
    // Editing.
    life_editor editor;
    life_mouse mouse;
    life_preview preview;
    // Pages.
    life_identity identity;
    life_description description;
    // Files.
    life_opening opening;
    life_recovery recovery;
    life_saving saving;
} life_game;

// Takes over the terminal, and frees the universe of `start` once it has its own copy. Returns false, after
// a message, with the terminal untouched. Call game_close either way.
bool game_open(life_game *game, life_start *start, const life_options *options);

// Gives the terminal back, and keeps any unsaved edits that the user has not given up.
void game_close(life_game *game);

// Acts on all the keys that have been read, so that a burst of them costs one frame.
void game_handle_keys(life_game *game);

#endif  // C_LIFE_PLAYER_GAME_H_
