#include "life/player/selection.h"

#include <stdlib.h>

#include "life/player/clipboard.h"
#include "life/player/editor.h"
#include "life/player/identity.h"
#include "life/player/stamp.h"

parlor_area selection_area(const life_editor *editor) {
    const parlor_area area = {editor->x < editor->anchor_x ? editor->x : editor->anchor_x,
                              editor->y < editor->anchor_y ? editor->y : editor->anchor_y,
                              llabs(editor->x - editor->anchor_x) + 1,
                              llabs(editor->y - editor->anchor_y) + 1};
    return area;
}

void selection_set(life_game *game, parlor_area area) {
    life_editor *editor = &game->editor;
    stamp_drop(game);
    editor_move_to(game, area.x, area.y);
    editor->anchor_x = editor->x;
    editor->anchor_y = editor->y;
    editor_move_to(game, area.x + area.width - 1, area.y + area.height - 1);
    editor->is_selecting = true;
}

void selection_begin(life_game *game) {
    if (!game->editor.is_on) {
        editor_enter(game);
    }
    if (game->editor.is_on) {
        selection_set(game, (parlor_area){game->editor.x, game->editor.y, 1, 1});
        game_say(game,
                 "arrows or dragging select, and v again takes all; c copies; x cuts; Space moves; "
                 "o turns; m flips; d clears; %% fills; i identifies");
    }
}

void selection_all(life_game *game) {
    parlor_area bounds = {0};
    parlor_error *error = NULL;
    if (game_check(game, parlor_universe_bounds(game->universe, &bounds, &error), &error) &&
        bounds.width > 0) {
        selection_set(game, bounds);
    }
}

void selection_end(life_game *game) { game->editor.is_selecting = false; }

// The selected cells, in their places on the plane. NULL after a message.
static parlor_universe *extract(life_game *game) {
    const parlor_area area = selection_area(&game->editor);
    parlor_universe *part = NULL;
    parlor_error *error = NULL;
    if (game_check(game, parlor_universe_extract(game->universe, &area, &part, &error), &error) &&
        !game_check(game, parlor_universe_set_board(part, "plane", &error), &error)) {
        parlor_universe_free(part);
        part = NULL;
    }
    return part;
}

// The cursor goes to their middle, so that the stamp lies where they do.
static bool hold(life_game *game, const char *name) {
    parlor_universe *part = extract(game);
    parlor_area at = {0};
    parlor_universe_bounds(part, &at, NULL);
    if (part != NULL && at.width == 0) {
        game_say(game, "the selection has no live cells");
        parlor_universe_free(part);
    }
    const bool is_held = at.width > 0 && stamp_hold(game, part, name);
    if (is_held) {
        editor_move_to(game, at.x + at.width / 2, at.y + at.height / 2);
    }
    return is_held;
}

static bool copy(life_game *game) {
    const bool is_held = hold(game, "copy");
    if (is_held && !clipboard_set(&game->terminal, game->stamp.pattern)) {
        game_say(game, "copy: too large for the system's clipboard, but Space puts it down");
    }
    return is_held;
}

static void fill(life_game *game, parlor_area area, uint64_t seed, double density) {
    parlor_error *error = NULL;
    game_check(game, parlor_history_randomize_area(game->history, &area, seed, density, &error), &error);
}

void selection_copy(life_game *game) { copy(game); }

void selection_cut(life_game *game) {
    const parlor_area area = selection_area(&game->editor);
    if (copy(game)) {
        fill(game, area, 0, 0);
    }
}

void selection_lift(life_game *game) {
    const parlor_area area = selection_area(&game->editor);
    if (hold(game, "moving")) {
        game->stamp.source = area;
        game->stamp.is_lifted = true;
    }
}

// The symmetry takes the selection's top-left corner to (left, top), and from there it is moved to `target`.
static void transform(life_game *game, parlor_symmetry symmetry, int64_t left, int64_t top,
                      parlor_area target) {
    const parlor_area area = selection_area(&game->editor);
    parlor_universe *part = extract(game);
    parlor_error *error = NULL;
    if (part != NULL && game_check(game, parlor_universe_transform(part, symmetry, &error), &error) &&
        game_check(game,
                   parlor_history_paste(game->history, part, target.x - left, target.y - top, &area, &error),
                   &error)) {
        selection_set(game, target);
    }
    parlor_universe_free(part);
}

// About its middle, but moved as far as keeps it on the board.
void selection_turn(life_game *game) {
    const parlor_area area = selection_area(&game->editor);
    const int64_t slack = (area.width - area.height) / 2;
    const parlor_area board = editor_reach(game);
    parlor_area turned = {area.x + slack, area.y - slack, area.height, area.width};
    if (turned.width > board.width || turned.height > board.height) {
        game_say(game, "turned, the selection would not fit on the board");
    } else {
        turned.x = editor_clamp(turned.x, board.x, board.x + board.width - turned.width);
        turned.y = editor_clamp(turned.y, board.y, board.y + board.height - turned.height);
        transform(game, PARLOR_SYMMETRY_ROTATE_90, 1 - area.y - area.height, area.x, turned);
    }
}

void selection_flip(life_game *game) {
    const parlor_area area = selection_area(&game->editor);
    transform(game, PARLOR_SYMMETRY_FLIP_X, 1 - area.x - area.width, area.y, area);
}

void selection_clear(life_game *game) { fill(game, selection_area(&game->editor), 0, 0); }

void selection_fill(life_game *game) {
    fill(game, selection_area(&game->editor), game->next_seed++, game->density);
}

void selection_identify(life_game *game) {
    parlor_universe *part = extract(game);
    if (part != NULL) {
        identity_show_part(game, part);
    }
    parlor_universe_free(part);
}
