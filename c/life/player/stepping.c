#include "life/player/travel.h"

#include <inttypes.h>

#include "life/player/work.h"

// After a leap in time, the pattern may be far from where the camera was left.
static void find_pattern(life_game *game) {
    if (!game->editor.is_on && !game->camera.is_placed_by_hand) {
        camera_fit(&game->camera);
    }
    speed_restart(&game->speed);
}

static void step(life_game *game, int64_t generations) {
    parlor_error *error = NULL;
    life_work work = work_begin(game, generations < 0 ? "going back" : "running");
    const parlor_status status = parlor_history_step(game->history, generations, work_go_on, &work, &error);
    if (status == PARLOR_ERROR_CANCELLED) {
        parlor_error_free(error);
    } else if (!game_check(game, status, &error)) {
        game_set_running(game, false);
    }
}

void travel_frame(life_game *game) {
    speed_tick(&game->speed);
    step(game, speed_stride(&game->speed));
}

void travel_owed_steps(life_game *game) {
    if (game->steps_owed != 0) {
        step(game, game->steps_owed);
        game->steps_owed = 0;
    }
}

void travel_to(life_game *game, const char *generation) {
    parlor_error *error = NULL;
    life_work work = work_begin(game, "going there");
    game_set_running(game, false);
    game_check(game, parlor_history_go_to(game->history, generation, work_go_on, &work, &error), &error);
    find_pattern(game);
}

void travel_reset(life_game *game) {
    parlor_error *error = NULL;
    const uint64_t revision = parlor_history_revision(game->history);
    if (game_check(game, parlor_history_reset(game->history, &error), &error) &&
        parlor_history_revision(game->history) != revision) {
        game_say(game, "edits made after the start are gone; u brings them back");
    }
    find_pattern(game);
}

void travel_undo(life_game *game) {
    parlor_error *error = NULL;
    life_work work = work_begin(game, "undoing");
    if (game_check(game, parlor_history_undo(game->history, work_go_on, &work, &error), &error)) {
        game_set_running(game, false);
        find_pattern(game);
    }
}

void travel_to_soup(life_game *game) {
    parlor_error *error = NULL;
    const uint64_t seed = game->next_seed++;
    if (game_check(game, parlor_history_randomize(game->history, seed, game->density, &error), &error)) {
        game_say(game, "random soup; to repeat it, use --random --seed %" PRIu64 "; u goes back", seed);
        game->camera.is_placed_by_hand = false;
        find_pattern(game);
    }
}
