// Searches from within the game: for a predecessor of the start, and for a still life in the selection.

#ifndef C_LIFE_PLAYER_FINDING_H_
#define C_LIFE_PLAYER_FINDING_H_

#include "life/player/opening.h"

void finding_offer_predecessor(life_opening *opening);

// Keeps the selection's live cells, and fills in the rest of it.
void finding_complete_still_life(life_opening *opening);

#endif  // C_LIFE_PLAYER_FINDING_H_
