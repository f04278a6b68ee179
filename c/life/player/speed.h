// The speeds, and the clock that says when the next frame is due.

#ifndef C_LIFE_PLAYER_SPEED_H_
#define C_LIFE_PLAYER_SPEED_H_

#include <stddef.h>
#include <stdint.h>

enum { FRAMES_A_SECOND = 60 };

typedef struct {
    double generations_a_second;
    double last_frame;  // When it was due, in seconds.
} life_speed;

// Takes the next speed up or down, if there is one.
void speed_raise(life_speed *speed);
void speed_lower(life_speed *speed);

// The generations in a frame.
int64_t speed_stride(const life_speed *speed);

// The seconds until the next frame; 0 if it is due.
double speed_time_left(const life_speed *speed);

// Counts a frame as begun. Frames that were missed are not made up.
void speed_tick(life_speed *speed);

// Makes the next frame a whole frame's time from now.
void speed_restart(life_speed *speed);

// As "10/s" or "2^20/frame".
void speed_describe(const life_speed *speed, char *text, size_t capacity);

#endif  // C_LIFE_PLAYER_SPEED_H_
