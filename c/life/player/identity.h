// The page that says what a pattern is, with its census, and going to one of its objects.

#ifndef C_LIFE_PLAYER_IDENTITY_H_
#define C_LIFE_PLAYER_IDENTITY_H_

#include "life/player/game.h"

// Runs a copy of the present until it is clear what it does, and shows that with its census.
void identity_show(life_game *game);

// The same for some of its cells, taken alone. Their objects may never be on the board, so none can be gone
// to.
void identity_show_part(life_game *game, const parlor_universe *part);

void identity_free(life_identity *identity);

void identity_choose_line(life_game *game);
void identity_choose_instance(life_game *game);

// Goes to the generation of the census, and selects the object.
void identity_go_to_chosen(life_game *game);

#endif  // C_LIFE_PLAYER_IDENTITY_H_
