// Questions at the foot of the screen: a generation, a file name, or yes and no.

#ifndef C_LIFE_PLAYER_QUESTION_H_
#define C_LIFE_PLAYER_QUESTION_H_

#include <stddef.h>

#include "life/player/game.h"

// `focus` says which.
void question_ask(life_game *game, game_focus focus);

// Ends the game, unless there are unsaved edits to ask about.
void question_quit(life_game *game);

void question_key(life_game *game, life_key key);

// The question that is being asked, with the answer so far.
void question_text(const life_game *game, char *text, size_t capacity);

#endif  // C_LIFE_PLAYER_QUESTION_H_
