#include "life/player/speed.h"

#include <math.h>
#include <stdio.h>

#include "common/progress.h"

// Above these, in generations a second, each level doubles the generations in a frame.
static const double SLOW_SPEEDS[] = {1, 2, 3, 5, 10, 15, 20, 30};

enum {
    SLOW_COUNT = sizeof SLOW_SPEEDS / sizeof SLOW_SPEEDS[0],
    TOP_LEVEL = SLOW_COUNT + 60,
    LONGEST_PLAIN_STRIDE = 16,
};

static double speed_at(int index) {
    return index < SLOW_COUNT ? SLOW_SPEEDS[index] : ldexp(FRAMES_A_SECOND, index - SLOW_COUNT);
}

void speed_raise(life_speed *speed) {
    int index = 0;
    while (index < TOP_LEVEL && speed_at(index) <= speed->generations_a_second) {
        index++;
    }
    speed->generations_a_second = speed_at(index);
}

void speed_lower(life_speed *speed) {
    int index = TOP_LEVEL;
    while (index > 0 && speed_at(index) >= speed->generations_a_second) {
        index--;
    }
    speed->generations_a_second = speed_at(index);
}

int64_t speed_stride(const life_speed *speed) {
    return (int64_t)ceil(speed->generations_a_second / FRAMES_A_SECOND);
}

static double frame_time(const life_speed *speed) {
    return (double)speed_stride(speed) / speed->generations_a_second;
}

double speed_time_left(const life_speed *speed) {
    return fmax(0, speed->last_frame + frame_time(speed) - seconds_now());
}

void speed_tick(life_speed *speed) {
    const double due = speed->last_frame + frame_time(speed);
    const double now = seconds_now();
    speed->last_frame = now - due < frame_time(speed) ? due : now;
}

void speed_restart(life_speed *speed) { speed->last_frame = seconds_now(); }

void speed_describe(const life_speed *speed, char *text, size_t capacity) {
    const int power = ilogb(speed->generations_a_second / FRAMES_A_SECOND);
    if (speed_stride(speed) > LONGEST_PLAIN_STRIDE &&
        speed_at(SLOW_COUNT + power) == speed->generations_a_second) {
        snprintf(text, capacity, "2^%d/frame", power);
    } else {
        snprintf(text, capacity, "%.9g/s", speed->generations_a_second);
    }
}
