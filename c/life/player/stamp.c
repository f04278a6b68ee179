#include "life/player/stamp.h"

#include <stdio.h>
#include <stdlib.h>

#include "life/facts.h"
#include "life/player/editor.h"
#include "life/player/long_call.h"

// A stamp with more cells than half of MOST_SHOWN_NUMBERS shows only its outline.
enum { MOST_SHOWN_NUMBERS = 1 << 21, MOST_STOCK_NUMBERS = 512 };

void stamp_free(life_stamp *stamp) {
    parlor_universe_free(stamp->pattern);
    free(stamp->cells);
}

static void list_cells(life_stamp *stamp) {
    uint64_t population = 0;
    const bool is_small = parlor_universe_population(stamp->pattern, &population, NULL) == PARLOR_OK &&
                          population <= MOST_SHOWN_NUMBERS / 2;
    free(stamp->cells);
    stamp->count = is_small ? 2 * (size_t)population : 0;
    stamp->cells = stamp->count > 0 ? malloc(stamp->count * sizeof(int64_t)) : NULL;
    if (stamp->cells == NULL ||
        parlor_universe_list_cells(stamp->pattern, 0, stamp->cells, stamp->count, NULL, NULL) != PARLOR_OK) {
        stamp->count = 0;
    }
    parlor_universe_bounds(stamp->pattern, &stamp->bounds, NULL);
}

static void replace(life_stamp *stamp, parlor_universe *pattern, const char *name) {
    parlor_universe_free(stamp->pattern);
    stamp->pattern = pattern;
    stamp->is_held = true;
    stamp->is_lifted = false;
    snprintf(stamp->name, sizeof stamp->name, "%s", name);
    list_cells(stamp);
}

static parlor_status centre_on_plane(parlor_universe *pattern, parlor_error **error) {
    parlor_area at = {0};
    parlor_status status = parlor_universe_set_board(pattern, "plane", error);
    status = status == PARLOR_OK ? parlor_universe_bounds(pattern, &at, error) : status;
    return status == PARLOR_OK
               ? parlor_universe_shift(pattern, -(at.x + at.width / 2), -(at.y + at.height / 2), error)
               : status;
}

bool stamp_hold(life_game *game, parlor_universe *pattern, const char *name) {
    parlor_error *error = NULL;
    bool is_held = game_check(game, centre_on_plane(pattern, &error), &error);
    if (is_held && !game->editor.is_on) {
        editor_enter(game);
    }
    is_held = is_held && game->editor.is_on;
    if (is_held) {
        game->editor.is_selecting = false;
        game->stamp.is_stock = false;
        replace(&game->stamp, pattern, name);
        stamp_introduce(game);
    } else {
        parlor_universe_free(pattern);
    }
    return is_held;
}

void stamp_introduce(life_game *game) {
    game_say(game, "%s: Space puts it down; o turns; m flips; . runs it on; Esc drops it", game->stamp.name);
}

static void hold_stock(life_game *game) {
    life_stamp *stamp = &game->stamp;
    int64_t cells[MOST_STOCK_NUMBERS];
    size_t count = 0;
    parlor_universe *pattern = NULL;
    parlor_error *error = NULL;
    parlor_stamp_cells(stamp->stock, stamp->turns, stamp->is_mirrored, cells, MOST_STOCK_NUMBERS, &count,
                       NULL);
    if (game_check(game, parlor_universe_new(NULL, &pattern, &error), &error) &&
        game_check(game, parlor_universe_set_board(pattern, "plane", &error), &error) &&
        game_check(game, parlor_universe_set_cells(pattern, cells, count, 1, &error), &error)) {
        replace(stamp, pattern, parlor_stamp_name(stamp->stock));
        stamp->is_stock = true;
        stamp_introduce(game);
    } else {
        parlor_universe_free(pattern);
    }
}

// The stock stamps form a ring, with the single cell between the last and the first.
static void pick(life_game *game, bool is_next) {
    life_stamp *stamp = &game->stamp;
    size_t count = 0;
    while (parlor_stamp_name(count) != NULL) {
        count++;
    }
    const size_t from = stamp->is_held && stamp->is_stock ? stamp->stock : count;
    stamp->stock = (from + (is_next ? 1 : count)) % (count + 1);
    stamp_drop(game);
    if (stamp->stock < count) {
        hold_stock(game);
    }
}

void stamp_next(life_game *game) { pick(game, true); }

void stamp_previous(life_game *game) { pick(game, false); }

void stamp_hold_again(life_game *game) {
    if (game->stamp.pattern == NULL) {
        game_say(game, "nothing has been copied; while editing, v selects and c copies");
    } else if (!game->editor.is_on) {
        // Where it was, for whoever is trying one place after another.
        const int64_t x = game->editor.x;
        const int64_t y = game->editor.y;
        int64_t across = 0;
        int64_t down = 0;
        const bool was_in_view = camera_pixel_of(&game->camera, x, y, &across, &down) && across >= 0 &&
                                 down >= 0 && across < (int64_t)game->camera.width &&
                                 down < (int64_t)game->camera.height;
        editor_enter(game);
        if (was_in_view) {
            editor_move_to(game, x, y);
        }
    }
    if (game->stamp.pattern != NULL && game->editor.is_on) {
        game->editor.is_selecting = false;
        game->stamp.is_held = true;
        stamp_introduce(game);
    }
}

static void transform(life_game *game, parlor_symmetry symmetry) {
    parlor_error *error = NULL;
    if (game->stamp.is_held) {
        game_check(game, parlor_universe_transform(game->stamp.pattern, symmetry, &error), &error);
        list_cells(&game->stamp);
    }
}

// Mirroring comes last, and so reverses the turn.
void stamp_turn(life_game *game) {
    game->stamp.turns += game->stamp.is_mirrored ? 3 : 1;
    transform(game, PARLOR_SYMMETRY_ROTATE_90);
}

void stamp_flip(life_game *game) {
    game->stamp.is_mirrored = !game->stamp.is_mirrored;
    transform(game, PARLOR_SYMMETRY_FLIP_X);
}

// Under the board's rule, since that is what it will follow.
void stamp_advance(life_game *game) {
    parlor_universe *pattern = game->stamp.pattern;
    parlor_error *error = NULL;
    long_call call = long_call_begin(game, "running the stamp", STOP_BY_ESCAPE);
    char *rule = fact_text(game->universe, PARLOR_FACT_RULE);
    if (game_check(game, parlor_universe_set_rule(pattern, game->settings, rule, &error), &error)) {
        game_check(game, parlor_universe_step(pattern, 1, long_call_progress, &call, &error), &error);
        list_cells(&game->stamp);
    }
    free(rule);
}

void stamp_put(life_game *game) {
    const life_stamp *stamp = &game->stamp;
    parlor_error *error = NULL;
    const parlor_status status =
        parlor_history_paste(game->history, stamp->pattern, game->editor.x, game->editor.y,
                             stamp->is_lifted ? &stamp->source : NULL, &error);
    if (game_check(game, status, &error) && stamp->is_lifted) {
        stamp_drop(game);
    } else if (status == PARLOR_OK) {
        game_say(game, "put down; Space puts down another; Esc drops the stamp; p runs");
    }
}

void stamp_drop(life_game *game) { game->stamp.is_held = game->stamp.is_lifted = false; }
