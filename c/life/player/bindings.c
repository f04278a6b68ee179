#include "life/player/bindings.h"

#include "life/player/commands.h"
#include "life/player/editor.h"
#include "life/player/mouse.h"
#include "life/player/page.h"
#include "life/player/question.h"
#include "life/player/saving.h"
#include "life/player/stepping.h"

enum {
    WATCH = MODE_WATCH,
    EDIT = MODE_EDIT | MODE_STAMP,
    BOARD = WATCH | EDIT,
    ALWAYS = BOARD | MODE_PAGE | MODE_TEXT | MODE_CHOICE,
};

// clang-format off
#define ARROWS {KEY_UP, KEY_DOWN, KEY_LEFT, KEY_RIGHT}

static const key_binding BINDINGS[] = {
    {.help = "TIME"},
    {BOARD, {KEY_ENTER, 'p'}, command_run_or_pause, "Enter p", "run or pause", .hint = "p pause"},
    {BOARD, {'a', '+', '='}, command_faster, "a + =", "faster", .hint = "a faster"},
    {BOARD, {'z', '-'}, command_slower, "z -", "slower", .hint = "z slower"},
    {WATCH, {' '}, stepping_forward, "Space", "pause, and step once", "Space step", BURST_ADDED},
    {BOARD, {'b', KEY_BACKSPACE}, stepping_back, "b Backspace", "step back", "b back", BURST_ADDED},
    {BOARD, {'g'}, stepping_ask_generation, "g", "go to a generation", .hint = "g jump"},
    {BOARD, {'r'}, stepping_reset, "r", "reset", "r reset", BURST_LAST},

    {.help = "SPACE"},
    {WATCH, ARROWS, command_pan, "arrows", "pan; further with Shift", .hint = "arrows pan"},
    {WATCH, {'[', ']'}, command_zoom, "[ ]", "zoom out, zoom in", .hint = "[ ] zoom"},
    {BOARD, {'f'}, command_fit, "f", "fit the pattern once", .burst = BURST_LAST},
    {BOARD, {'t'}, command_keep_fitting, "t", .help = "keep fitting"},

    {.help = "THE GAME"},
    {WATCH, {'e'}, editor_enter, "e", "edit", .hint = "e edit"},
    {BOARD, {'u'}, stepping_undo, "u", .help = "undo"},
    {BOARD, {'%'}, stepping_new_soup, "%", "random soup", "% soup", BURST_LAST},
    {BOARD, {'s'}, saving_ask, "s", "save a pattern or picture", .hint = "s save"},
    {ALWAYS, {KEY_CTRL_L}, command_redraw, "Ctrl-L", .help = "redraw"},
    {BOARD | MODE_PAGE, {'q'}, command_quit, "q", .help = "quit"},

    {.help = "INSIGHT"},
    {BOARD, {'i'}, page_show_identity, "i", "identify, with a census", "i identify", BURST_LAST},
    {BOARD, {'y'}, command_toggle_graph, "y", "population graph", .hint = "y graph"},
    {BOARD, {'h', '?'}, page_show_keys, "h ?", .help = "this help"},

    {.help = "WHILE EDITING"},
    {EDIT, ARROWS, editor_move, "arrows", .help = "move; further with Shift"},
    {EDIT, {' '}, editor_put, "Space click", .help = "toggle a cell, or stamp"},
    {EDIT, {KEY_CLICK}, .act = mouse_press},
    {EDIT, {KEY_DRAG}, mouse_drag, "drag", .help = "draw or erase"},
    {EDIT, {KEY_RELEASE}, .act = mouse_finish_stroke},
    {BOARD, {KEY_WHEEL}, mouse_zoom, "wheel", .help = "zoom at the pointer"},
    {EDIT, {'[', ']'}, .act = editor_zoom},
    {EDIT, {KEY_TAB}, editor_next_stamp, "Tab", .help = "next stamp"},
    {EDIT, {KEY_BACK_TAB}, editor_previous_stamp, "Shift-Tab", .help = "previous stamp"},
    {EDIT, {'o'}, editor_turn_stamp, "o", .help = "turn the stamp"},
    {EDIT, {'m'}, editor_flip_stamp, "m", .help = "flip the stamp"},
    {EDIT, {'c'}, editor_clear, "c", .help = "clear the board"},
    {MODE_STAMP, {KEY_ESCAPE}, editor_drop_stamp, "Esc", .help = "drop the stamp, or leave"},
    {MODE_EDIT, {KEY_ESCAPE}, .act = editor_leave},
    {EDIT, {'e'}, editor_leave, "e", .help = "leave"},

    {BOARD, {KEY_PASTE}, .act = command_refuse_paste},
    {BOARD, .act = command_unknown},

    {MODE_PAGE, {KEY_UP, KEY_DOWN, KEY_WHEEL}, .act = page_scroll},
    {MODE_PAGE, {KEY_PAGE_UP, KEY_PAGE_DOWN}, .act = page_turn},
    {MODE_PAGE, .act = game_return_to_board},

    {MODE_TEXT, {KEY_ENTER}, .act = question_accept},
    {MODE_TEXT, {KEY_ESCAPE}, .act = game_return_to_board},
    {MODE_TEXT, {KEY_BACKSPACE}, .act = question_erase},
    {MODE_TEXT, {KEY_CTRL_U}, .act = question_erase_all},
    {MODE_TEXT, {KEY_PASTE}, .act = question_paste},
    {MODE_TEXT, .act = question_type},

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
