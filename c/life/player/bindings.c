#include "life/player/bindings.h"

#include "life/player/commands.h"
#include "life/player/editor.h"
#include "life/player/identity.h"
#include "life/player/mouse.h"
#include "life/player/opening.h"
#include "life/player/page.h"
#include "life/player/question.h"
#include "life/player/runs.h"
#include "life/player/saving.h"
#include "life/player/selection.h"
#include "life/player/stamp.h"
#include "life/player/stepping.h"

enum {
    WATCH = MODE_WATCH,
    EDIT = MODE_EDIT | MODE_STAMP,
    SELECT = MODE_SELECT,
    CURSOR = EDIT | SELECT,
    BOARD = WATCH | CURSOR,
    PAGE = MODE_PAGE | MODE_CENSUS,
    TEXT = MODE_TEXT | MODE_NUMBER | MODE_NAME,
    ALWAYS = BOARD | PAGE | TEXT | MODE_CHOICE,
};

// clang-format off
#define ARROWS {KEY_UP, KEY_DOWN, KEY_LEFT, KEY_RIGHT}

static const key_binding BINDINGS[] = {
    {.help = "TIME"},
    {BOARD, {KEY_ENTER, 'p'}, command_run_or_pause, "Enter p", "run or pause", .hint = "p pause"},
    {BOARD, {'a', '+', '='}, command_faster, "a + =", "faster", .hint = "a faster"},
    {BOARD, {'z', '-'}, command_slower, "z -", "slower", .hint = "z slower"},
    {WATCH, {' '}, stepping_forward, "Space .", "pause, and step once", "Space step", BURST_ADDED},
    {BOARD & ~MODE_STAMP, {'.'}, stepping_forward, .burst = BURST_ADDED},
    {BOARD, {'b', KEY_BACKSPACE}, stepping_back, "b Backspace", "step back", "b back", BURST_ADDED},
    {BOARD, {'g'}, stepping_ask_generation, "g", "go to a generation", .hint = "g jump"},
    {BOARD, {'r'}, stepping_reset, "r", "reset", "r reset", BURST_LAST},
    {BOARD, {'k'}, runs_start_here, "k", .help = "keep this as the start"},

    {.help = "THE GAME"},
    {WATCH, {'e'}, editor_enter, "e", "edit", .hint = "e edit"},
    {BOARD, {'u'}, runs_undo, "u Ctrl-R", .help = "undo, redo"},
    {BOARD, {KEY_CTRL_R, KEY_CTRL_Y}, .act = runs_redo},
    {WATCH | EDIT, {'%'}, stepping_new_soup, "%", "random soup", "% soup", BURST_LAST},
    {BOARD, {'l'}, opening_ask_board, "l", "load a file or an object", .hint = "l load"},
    {BOARD, {'s'}, saving_ask, "s", "save a pattern or picture", .hint = "s save"},
    {BOARD, {'w'}, runs_ask_rule, "w", .help = "change the rule"},
    {WATCH | EDIT, {'i'}, identity_show, "i", "identify, with a census", "i identify", BURST_LAST},
    {BOARD, {'y'}, command_toggle_graph, "y", "population graph", .hint = "y graph"},
    {BOARD, {'h', '?'}, page_show_keys, "h ?", .help = "this help"},
    {ALWAYS, {KEY_CTRL_L}, command_redraw, "Ctrl-L", .help = "redraw"},
    {BOARD, {'q'}, command_quit, "q", .help = "quit"},

    {.help = "SPACE"},
    {WATCH, ARROWS, command_pan, "arrows", "pan; further with Shift", .hint = "arrows pan"},
    {WATCH, {'[', ']'}, command_zoom, "[ ]", "zoom out, zoom in", .hint = "[ ] zoom"},
    {BOARD, {'f'}, command_fit, "f", "fit the pattern once", .burst = BURST_LAST},
    {BOARD, {'j'}, command_fit_without_ships, "j", "fit all but escaped ships", .burst = BURST_LAST},
    {BOARD, {'t'}, command_keep_fitting, "t", .help = "keep fitting"},

    {.help = "WHILE EDITING"},
    {CURSOR, ARROWS, editor_move, "arrows", .help = "move; further with Shift"},
    {MODE_EDIT, {' '}, editor_toggle, "Space click", .help = "toggle a cell, or stamp"},
    {MODE_STAMP, {' '}, .act = stamp_put},
    {CURSOR, {KEY_CLICK}, .act = mouse_press},
    {CURSOR, {KEY_DRAG}, mouse_drag, "drag wheel", .help = "draw or erase, zoom"},
    {CURSOR, {KEY_RELEASE}, .act = mouse_finish_stroke},
    {BOARD, {KEY_WHEEL}, .act = mouse_zoom},
    {CURSOR, {'[', ']'}, .act = editor_zoom},
    {EDIT, {'0', '1', '2', '3', '4', '5', '6', '7', '8', '9'}, editor_choose_state, "1 to 9, 0",
     .help = "draw in a state, or ask"},
    {WATCH | EDIT, {'v'}, selection_begin, "v", .help = "select; its keys are below"},
    {BOARD, {'n'}, opening_ask_stamp, "n", .help = "stamp by name, or a file"},
    {BOARD, {KEY_PASTE}, .act = opening_paste},
    {BOARD, {KEY_CTRL_V}, stamp_hold_again, "paste Ctrl-V", .help = "text as a stamp, the last"},
    {EDIT, {KEY_TAB}, stamp_next, "Tab", .help = "next stamp; Shift-Tab back"},
    {EDIT, {KEY_BACK_TAB}, .act = stamp_previous},
    {EDIT, {'o'}, stamp_turn, "o", .help = "turn the stamp"},
    {EDIT, {'m'}, stamp_flip, "m", .help = "flip the stamp"},
    {MODE_STAMP, {'.'}, stamp_advance, ".", .help = "run the stamp on"},
    {EDIT, {'c'}, editor_clear, "c", .help = "clear the board"},
    {MODE_STAMP, {KEY_ESCAPE}, stamp_drop, "Esc", .help = "drop the stamp, or leave"},
    {MODE_EDIT, {KEY_ESCAPE}, .act = editor_leave},
    {CURSOR, {'e'}, editor_leave, "e", .help = "leave"},

    {.help = "WHILE SELECTING"},
    {SELECT, {'v'}, selection_all, "v", .help = "select every live cell"},
    {SELECT, {'c'}, selection_copy, "c", .help = "copy"},
    {SELECT, {'x'}, selection_cut, "x", .help = "cut"},
    {SELECT, {' '}, selection_lift, "Space", .help = "pick up, to move"},
    {SELECT, {'o'}, selection_turn, "o m", .help = "turn, flip"},
    {SELECT, {'m'}, .act = selection_flip},
    {SELECT, {'d', KEY_DELETE}, selection_clear, "d Delete", .help = "clear"},
    {SELECT, {'%'}, selection_fill, "%", .help = "fill at random"},
    {SELECT, {'i'}, selection_identify, "i", .help = "identify"},
    {SELECT, {KEY_ESCAPE}, selection_end, "Esc", .help = "stop selecting"},

    {BOARD, .act = command_unknown},

    {MODE_CENSUS, {KEY_UP, KEY_DOWN, KEY_WHEEL, KEY_PAGE_UP, KEY_PAGE_DOWN}, .act = identity_choose_line},
    {MODE_CENSUS, {KEY_LEFT, KEY_RIGHT}, .act = identity_choose_instance},
    {MODE_CENSUS, {KEY_ENTER}, .act = identity_go_to_chosen},
    {MODE_PAGE, {KEY_UP, KEY_DOWN, KEY_WHEEL}, .act = page_scroll},
    {MODE_PAGE, {KEY_PAGE_UP, KEY_PAGE_DOWN}, .act = page_turn},
    {PAGE, .act = game_return_to_board},

    {MODE_NAME, {KEY_UP, KEY_DOWN}, .act = question_pick},
    {MODE_NAME, {KEY_TAB}, .act = question_complete},
    {MODE_NAME, {KEY_ENTER}, .act = question_accept_name},
    {TEXT, {KEY_ENTER}, .act = question_accept},
    {TEXT, {KEY_ESCAPE}, .act = game_return_to_board},
    {TEXT, {KEY_BACKSPACE}, .act = question_erase},
    {TEXT, {KEY_ALT_BACKSPACE, KEY_CTRL_W}, .act = question_erase_word},
    {TEXT, {KEY_CTRL_U}, .act = question_erase_all},
    {TEXT, {KEY_PASTE}, .act = question_paste},
    {TEXT, .act = question_type},

    {MODE_CHOICE, .act = question_choose},
};
// clang-format on

enum { BINDING_COUNT = sizeof BINDINGS / sizeof BINDINGS[0] };

const key_binding *bindings_at(size_t index) { return index < BINDING_COUNT ? &BINDINGS[index] : NULL; }

// "Any key" is any that was typed: a click's release, say, must not close a page or answer a question.
static bool takes(const key_binding *binding, int code) {
    bool is_taken = binding->codes[0] == 0 && code < KEY_CLICK;
    for (int i = 0; i < MOST_CODES && binding->codes[i] != 0; i++) {
        is_taken = is_taken || binding->codes[i] == code;
    }
    return is_taken;
}

const key_binding *bindings_find(game_mode mode, int code) {
    // Caps Lock changes nothing.
    const int lower = code >= 'A' && code <= 'Z' ? code + 'a' - 'A' : code;
    size_t i = 0;
    while (i < BINDING_COUNT && ((BINDINGS[i].modes & mode) == 0 || !takes(&BINDINGS[i], lower))) {
        i++;
    }
    return bindings_at(i);
}
