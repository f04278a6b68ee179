#include "life/player/framing.h"

void framing_pan(life_framing *framing) {
    const life_key key = framing->console->key;
    camera_pan(framing->camera, key.right, key.down, key.is_shifted);
}

void framing_zoom(life_framing *framing) {
    camera_zoom(framing->camera, framing->console->key.code == '[' ? 1 : -1);
}

static void fit(life_camera *camera, camera_motion motion) {
    camera->motion = motion;
    camera->leaves_out_ships = false;
    camera_fit(camera);
}

void framing_fit(life_framing *framing) { fit(framing->camera, CAMERA_FOLLOWING); }

void framing_keep_fitting(life_framing *framing) {
    if (framing->camera->motion == CAMERA_FITTING) {
        framing->camera->motion = CAMERA_FOLLOWING;
    } else {
        fit(framing->camera, CAMERA_FITTING);
    }
}

void framing_fit_without_ships(life_framing *framing) {
    life_camera *camera = framing->camera;
    parlor_area remains = {0};
    parlor_error *error = NULL;
    if (console_check(framing->console,
                      parlor_universe_bounds_without_ships(camera->universe, &remains, &error), &error)) {
        framing->has_said_ships = true;
        camera->leaves_out_ships = true;
        camera_fit_area(camera, remains);
    }
}

void framing_track(life_framing *framing) {
    if (!camera_track(framing->camera) && !framing->has_said_outgrown &&
        framing->console->message.text[0] == '\0') {
        console_say(framing->console, "the pattern has outgrown the view; f fits it, and t keeps fitting");
        framing->has_said_outgrown = true;
    }
}

// The ships that leave a soup soon make the rest too small to see.
static bool is_dwarfed_by_ships(const life_camera *camera) {
    enum { FAR_ZOOM = 2, MOST_CELLS = 1 << 14 };
    parlor_area all = {0};
    parlor_area remains = {0};
    uint64_t population = 0;
    return camera->zoom >= FAR_ZOOM &&
           parlor_universe_population(camera->universe, &population, NULL) == PARLOR_OK &&
           population <= MOST_CELLS && parlor_universe_bounds(camera->universe, &all, NULL) == PARLOR_OK &&
           parlor_universe_bounds_without_ships(camera->universe, &remains, NULL) == PARLOR_OK &&
           remains.width < all.width / 2 && remains.height < all.height / 2;
}

void framing_find_pattern(life_framing *framing) {
    if (framing->camera->is_placed_by_hand) {
        return;
    }
    camera_fit(framing->camera);
    if (!framing->has_said_ships && framing->console->message.text[0] == '\0' &&
        is_dwarfed_by_ships(framing->camera)) {
        console_say(framing->console, "j fits the pattern without the spaceships that have left it");
        framing->has_said_ships = true;
    }
}
