// PNG and GIF output.

#ifndef C_LIFE_PICTURE_H_
#define C_LIFE_PICTURE_H_

#include <stdbool.h>

#include "life/load.h"
#include "life/options.h"

// Hands the picture options to the library, and finds a destination that cannot take a picture, before a
// long run is spent. False after a message.
bool prepare_picture(const life_start *start, const life_options *options);

// Writes a PNG of the universe as it is, or a GIF of a copy of it as it runs for -g. False after a message,
// or after a signal.
bool save_picture(const life_start *start, const life_options *options);

#endif  // C_LIFE_PICTURE_H_
