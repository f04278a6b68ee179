#include "life/player/stepping.h"

#include <inttypes.h>

#include "life/player/long_call.h"
#include "life/player/question.h"

// The ships that leave a soup soon make the rest too small to see.
static void offer_closer_fit(life_game *game) {
    enum { FAR_ZOOM = 2, MOST_CELLS = 1 << 14 };
    parlor_area all = {0};
    parlor_area remains = {0};
    uint64_t population = UINT64_MAX;
    parlor_universe_population(game->universe, &population, NULL);
    if (!game->has_said_ships && game->message[0] == '\0' && game->camera.zoom >= FAR_ZOOM &&
        population <= MOST_CELLS && parlor_universe_bounds(game->universe, &all, NULL) == PARLOR_OK &&
        parlor_universe_bounds_without_ships(game->universe, &remains, NULL) == PARLOR_OK &&
        remains.width < all.width / 2 && remains.height < all.height / 2) {
        game_say(game, "j fits the pattern without the spaceships that have left it");
        game->has_said_ships = true;
    }
}

void stepping_find_pattern(life_game *game) {
    game->stamp.is_lifted = false;
    if (!game->editor.is_on && !game->camera.is_placed_by_hand) {
        camera_fit(&game->camera);
        offer_closer_fit(game);
    }
    speed_restart(&game->speed);
}

static void step(life_game *game, int64_t generations, stop_rule stop) {
    game->stamp.is_lifted = false;
    parlor_error *error = NULL;
    long_call call = long_call_begin(game, generations < 0 ? "going back" : "running", stop);
    const parlor_status status =
        parlor_history_step(game->history, generations, long_call_progress, &call, &error);
    if (status == PARLOR_ERROR_CANCELLED) {
        parlor_error_free(error);
    } else if (!game_check(game, status, &error)) {
        game_set_running(game, false);
    }
}

void stepping_run_frame(life_game *game) {
    speed_tick(&game->speed);
    step(game, speed_stride(&game->speed), STOP_BY_ANY_KEY);
}

void stepping_run_pending(life_game *game) {
    if (game->pending_steps != 0) {
        step(game, game->pending_steps, STOP_BY_ESCAPE);
        game->pending_steps = 0;
    }
}

// Steps in opposite directions do not simply cancel out, since one may be held up by the start.
static void add_pending(life_game *game, int direction) {
    if (game->pending_steps * direction < 0) {
        stepping_run_pending(game);
    }
    game->pending_steps += direction;
    game_set_running(game, false);
}

void stepping_forward(life_game *game) { add_pending(game, 1); }

void stepping_back(life_game *game) { add_pending(game, -1); }

bool stepping_go_to(life_game *game, const char *generation) {
    parlor_error *error = NULL;
    long_call call = long_call_begin(game, "going there", STOP_BY_LATER_KEY);
    game_set_running(game, false);
    return game_check(
        game, parlor_history_go_to(game->history, generation, long_call_progress, &call, &error), &error);
}

static void go_to(life_game *game, const char *generation) {
    stepping_go_to(game, generation);
    stepping_find_pattern(game);
}

void stepping_ask_generation(life_game *game) {
    question_ask(game, MODE_NUMBER, go_to, "go to generation (N or 2^K): ");
}

void stepping_reset(life_game *game) {
    parlor_error *error = NULL;
    const uint64_t revision = parlor_history_revision(game->history);
    if (game_check(game, parlor_history_reset(game->history, &error), &error) &&
        parlor_history_revision(game->history) != revision) {
        game_say(game, "edits made after the start are gone; u brings them back");
    }
    stepping_find_pattern(game);
}

void stepping_new_soup(life_game *game) {
    parlor_error *error = NULL;
    const uint64_t seed = game->next_seed++;
    if (game_check(game, parlor_history_randomize(game->history, seed, game->density, &error), &error)) {
        game_say(game, "random soup; to repeat it, use --random --seed %" PRIu64 "; u goes back", seed);
        game->camera.is_placed_by_hand = false;
        stepping_find_pattern(game);
    }
}
