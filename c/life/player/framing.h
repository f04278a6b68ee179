// The keys that move the camera, and hints of when to use them.

#ifndef C_LIFE_PLAYER_FRAMING_H_
#define C_LIFE_PLAYER_FRAMING_H_

#include <stdbool.h>

#include "life/player/camera.h"
#include "life/player/console.h"

typedef struct {
    life_console *console;
    life_camera *camera;
    bool has_said_outgrown, has_said_ships;  // Each hint is given once.
} life_framing;

void framing_pan(life_framing *framing);
void framing_zoom(life_framing *framing);
void framing_fit(life_framing *framing);
void framing_fit_without_ships(life_framing *framing);
void framing_keep_fitting(life_framing *framing);

// Keeps up with the pattern, from frame to frame.
void framing_track(life_framing *framing);

// After a leap in time, the pattern may be far from where the camera was left.
void framing_find_pattern(life_framing *framing);

#endif  // C_LIFE_PLAYER_FRAMING_H_
