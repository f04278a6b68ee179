#include "life/player/stepping.h"

#include <inttypes.h>

#include "life/player/long_call.h"
#include "life/player/question.h"

// After a leap in time, the pattern may be far from where the camera was left.
static void find_pattern(life_game *game) {
    if (!game->editor.is_on && !game->camera.is_placed_by_hand) {
        camera_fit(&game->camera);
    }
    speed_restart(&game->speed);
}

static void step(life_game *game, int64_t generations) {
    parlor_error *error = NULL;
    long_call call = long_call_begin(game, generations < 0 ? "going back" : "running");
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
    step(game, speed_stride(&game->speed));
}

void stepping_run_pending(life_game *game) {
    if (game->pending_steps != 0) {
        step(game, game->pending_steps);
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

static void go_to(life_game *game, const char *generation) {
    parlor_error *error = NULL;
    long_call call = long_call_begin(game, "going there");
    game_set_running(game, false);
    game_check(game, parlor_history_go_to(game->history, generation, long_call_progress, &call, &error),
               &error);
    find_pattern(game);
}

void stepping_ask_generation(life_game *game) {
    question_ask(game, MODE_TEXT, go_to, "go to generation (N or 2^K): ");
}

void stepping_reset(life_game *game) {
    parlor_error *error = NULL;
    const uint64_t revision = parlor_history_revision(game->history);
    if (game_check(game, parlor_history_reset(game->history, &error), &error) &&
        parlor_history_revision(game->history) != revision) {
        game_say(game, "edits made after the start are gone; u brings them back");
    }
    find_pattern(game);
}

void stepping_undo(life_game *game) {
    parlor_error *error = NULL;
    long_call call = long_call_begin(game, "undoing");
    if (game_check(game, parlor_history_undo(game->history, long_call_progress, &call, &error), &error)) {
        game_set_running(game, false);
        find_pattern(game);
    }
}

void stepping_new_soup(life_game *game) {
    parlor_error *error = NULL;
    const uint64_t seed = game->next_seed++;
    if (game_check(game, parlor_history_randomize(game->history, seed, game->density, &error), &error)) {
        game_say(game, "random soup; to repeat it, use --random --seed %" PRIu64 "; u goes back", seed);
        game->camera.is_placed_by_hand = false;
        find_pattern(game);
    }
}
