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
#include "life/player/completion.h"
#include "life/player/keys.h"
#include "life/player/screen.h"
#include "life/player/speed.h"
#include "life/player/terminal.h"
#include "parlor.h"

// What the keys are for at the moment. Each is a bit, so that the table of keys can name several.
typedef enum {
    MODE_NONE = 0,
    MODE_WATCH = 1 << 0,
    MODE_EDIT = 1 << 1,
    MODE_STAMP = 1 << 2,  // Editing, with a stamp at the cursor.
    MODE_SELECT = 1 << 3,
    // These lie over the board, and the game stands still.
    MODE_PAGE = 1 << 4,
    MODE_CENSUS = 1 << 5,  // A page whose objects can be gone to.
    MODE_TEXT = 1 << 6,    // A question that takes a line.
    MODE_NUMBER = 1 << 7,  // The same, with Persian digits read as Latin ones.
    MODE_NAME = 1 << 8,    // The same, with files and objects offered.
    MODE_CHOICE = 1 << 9,  // A question that takes one key.
} game_mode;

enum { LONGEST_NAME = 64, LONGEST_MESSAGE = 1024, LONGEST_ANSWER = 1024, MOST_STROKE_NUMBERS = 4096 };

// The cells that the mouse has been dragged over, while its button is down.
typedef struct {
    int64_t cells[MOST_STROKE_NUMBERS];  // x, y, x, y...
    size_t count;
    uint8_t state;
    bool replaces_click;  // Its first cell is the last edit.
} life_stroke;

typedef struct {
    bool is_on;
    int64_t x, y;   // The cell under the cursor.
    uint8_t state;  // To draw in.
    bool is_selecting;
    int64_t anchor_x, anchor_y;  // The selection's corner across from the cursor.
    int level_before;            // The camera's, to go back to.
    life_stroke stroke;
} life_editor;

typedef struct {
    parlor_universe *pattern;  // On the plane, with (0, 0) at the cursor. It is kept when it is dropped.
    char name[LONGEST_NAME];
    parlor_area bounds;
    int64_t *cells;  // x, y, x, y...
    size_t count;
    bool is_held;
    bool is_lifted;  // Putting it down clears `source`.
    parlor_area source;
    // The stamps that Tab goes through keep the way that they face.
    bool is_stock;
    size_t stock;
    uint32_t turns;
    bool is_mirrored;
} life_stamp;

typedef struct {
    parlor_report *report;
    char heading[LONGEST_MESSAGE];  // The rule and the board.
    size_t chosen;                  // A line of the census, from the rarest,
    size_t instance;                // and one of its objects.
} life_identity;

typedef enum { GRAPH_IN_SPARE_ROWS, GRAPH_SHOWN, GRAPH_HIDDEN } graph_choice;

typedef struct {
    graph_choice choice;
    double populations[LONGEST_SIDE];  // One for each of `columns`.
    int columns;
    double time;  // When they were worked out.
} life_graph;

typedef struct {
    char verdict[LONGEST_NAME * 2];  // As "period 2 since 593", or "".
    double cost;                     // The seconds that the last look took,
    double time;                     // and when it was.
} life_cycle;

typedef struct life_game life_game;
typedef void (*answer_handler)(life_game *game, const char *answer);

typedef struct {
    char prompt[PATH_MAX + LONGEST_MESSAGE];
    char answer[LONGEST_ANSWER];  // What has been typed.
    answer_handler on_answer;
    life_completions completions;
} life_question;

struct life_game {
    parlor_history *history;
    const parlor_universe *universe;  // The history's present.
    char input[PATH_MAX];             // Its file, or "-" for standard input.
    parlor_options *settings;  // For reading other patterns, which keep their own format, rule and board.
    files_rules *rules;        // What they find rule files with.
    const text_list *rule_folders;
    life_terminal terminal;
    life_keys keys;
    life_screen screen;
    life_camera camera;
    life_speed speed;
    life_editor editor;
    life_stamp stamp;
    life_identity identity;
    life_graph graph;
    life_cycle cycle;
    life_question question;

    game_mode overlay;  // The page or question that is over the board, if any.
    life_key key;       // The one that is being acted on.
    double key_time;    // When the last was, or the game began.
    bool is_running;
    bool is_over;
    bool has_background_work;  // The search for a cycle, or the graph, has more to do.
    double frame_expiry;       // When the frame must be drawn again though nothing has happened; or 0.
    bool has_said_outgrown, has_said_ships;
    int64_t pending_steps;  // A burst of step keys is added up, and run as one step.
    uint64_t saved_revision;
    uint64_t next_seed;
    double density;

    char message[LONGEST_MESSAGE];
    double message_time;
    bool was_stopped;     // By the next key, which must leave the message that says so.
    char path[PATH_MAX];  // Where to save.
    char *page;           // The text that covers the board, in MODE_PAGE.
    int page_top;
};

// Takes over the terminal, and frees the universe of `start` once it has its own copy. Returns false, after
// a message, with the terminal untouched. Call game_close either way.
bool game_open(life_game *game, life_start *start, const life_options *options);
void game_close(life_game *game);

// From now on, rule files are looked for beside `path`, which may be NULL. Returns false if memory ran out.
bool game_find_rules_beside(life_game *game, const char *path);

// Acts on the signals that have come: Ctrl-Z, a resize, or one that ends the game.
void game_handle_signals(life_game *game);

game_mode game_mode_of(const life_game *game);

bool game_has_unsaved_edits(const life_game *game);

// Closes any page or question.
void game_return_to_board(life_game *game);

// Whether generations are passing by themselves.
bool game_is_moving(const life_game *game);
void game_set_running(life_game *game, bool is_running);

// Shows a message until the next key, or for some seconds if the game is moving.
void game_say(life_game *game, const char *format, ...);

// Adds to the message an error or note of the library's, with the flag that it advises. It may be NULL.
void game_add_error(life_game *game, const parlor_error *error);

// Adds what the reader guessed about a pattern, a line for each note.
void game_add_notes(life_game *game, const parlor_universe *pattern);

// Says what `*error` does, if there is one, and frees it. Returns whether `status` is success.
bool game_check(life_game *game, parlor_status status, parlor_error **error);

#endif  // C_LIFE_PLAYER_GAME_H_
