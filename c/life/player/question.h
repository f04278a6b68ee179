// Questions at the foot of the screen, which take a line of text or one key.

#ifndef C_LIFE_PLAYER_QUESTION_H_
#define C_LIFE_PLAYER_QUESTION_H_

#include <stddef.h>

#include "life/player/game.h"

// `mode` is MODE_TEXT or its like, where `on_answer` gets a line that is not empty, or MODE_CHOICE, where it
// gets a letter in lower case or "". The prompt is made as by printf.
void question_ask(life_game *game, game_mode mode, answer_handler on_answer, const char *format, ...);

void question_type(life_game *game);
void question_paste(life_game *game);
void question_erase(life_game *game);
void question_erase_word(life_game *game);
void question_erase_all(life_game *game);
void question_accept(life_game *game);
void question_choose(life_game *game);

// For MODE_NAME: moving along the completions, taking the chosen one, and answering with it unless it is a
// folder.
void question_pick(life_game *game);
void question_complete(life_game *game);
void question_accept_name(life_game *game);

// Any completions, the question, and the answer so far. `capacity` is at least the size of a life_question.
void question_text(const life_game *game, char *text, size_t capacity);

#endif  // C_LIFE_PLAYER_QUESTION_H_
