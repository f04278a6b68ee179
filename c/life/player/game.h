// Everything that a game in progress holds. Each of the other parts acts on it.

#ifndef C_LIFE_PLAYER_GAME_H_
#define C_LIFE_PLAYER_GAME_H_

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "life/load.h"
#include "life/options.h"
#include "life/player/camera.h"
#include "life/player/keys.h"
#include "life/player/screen.h"
#include "life/player/speed.h"
#include "life/player/terminal.h"
#include "parlor.h"

// Who gets the next key. The game stands still for all but the first.
typedef enum {
    FOCUS_BOARD,
    FOCUS_PAGE,
    FOCUS_GENERATION,
    FOCUS_FILE_NAME,
    FOCUS_OVERWRITE,
    FOCUS_QUIT,
} game_focus;

typedef struct {
    bool is_on;
    int64_t x, y;  // The cell under the cursor.
    bool has_stamp;
    size_t stamp;
    uint32_t turns;
    bool is_mirrored;
    int level_before;  // The camera's, to go back to.
} life_editor;

enum { LONGEST_MESSAGE = 1024, LONGEST_ANSWER = 1024 };

typedef struct {
    parlor_history *history;
    const parlor_universe *universe;  // The history's present.
    life_terminal terminal;
    life_keys keys;
    life_screen screen;
    life_camera camera;
    life_speed speed;
    life_editor editor;

    game_focus focus;
    bool is_running;
    bool is_over;
    bool shows_graph;
    bool is_studying;  // The search for a cycle, or the graph, has more to do.
    bool has_said_outgrown;
    int64_t steps_owed;  // A burst of step keys is added up, and run as one step.
    uint64_t saved_revision;
    uint64_t next_seed;
    double density;

    char message[LONGEST_MESSAGE];
    double message_time;
    bool was_stopped;             // By the next key, which must leave the message that says so.
    char answer[LONGEST_ANSWER];  // What has been typed at a question.
    char path[PATH_MAX];          // Where to save.
    char *page;                   // The text that covers the board, under FOCUS_PAGE.
    int page_top;
} life_game;

// Takes over the terminal, and frees the universe of `start` once it has its own copy. Returns false, after
// a message, with the terminal untouched. Call game_close either way.
bool game_open(life_game *game, life_start *start, const life_options *options);
void game_close(life_game *game);

// Acts on the signals that have come: Ctrl-Z, a resize, or one that ends the game.
void game_heed_signals(life_game *game);

// Whether generations are passing by themselves.
bool game_is_moving(const life_game *game);
void game_set_running(life_game *game, bool is_running);

// Shows a message until the next key, or for some seconds if the game is moving.
void game_say(life_game *game, const char *format, ...);

// Says what `*error` does, if there is one, and frees it. Returns whether `status` is success.
bool game_check(life_game *game, parlor_status status, parlor_error **error);

#endif  // C_LIFE_PLAYER_GAME_H_
