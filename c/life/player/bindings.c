#include "life/player/bindings.h"

#include <limits.h>
#include <stdio.h>

#include "life/player/finding.h"
#include "life/player/selection.h"
#include "life/player/stamp.h"

enum {
    WATCH = MODE_WATCH,
    STAMP = MODE_STAMP,
    SELECT = MODE_SELECT,
    EDIT = MODE_EDIT | STAMP,
    CURSOR = EDIT | SELECT,
    BOARD = WATCH | CURSOR,
    ALWAYS = BOARD | MODE_COVERED,
};

static void show_help(life_editor *editor);

// Of the rows for a key, the first that is for the mode counts.
// clang-format off
#define ARROWS {KEY_UP, KEY_DOWN, KEY_LEFT, KEY_RIGHT}
#define DIGITS {'0', '1', '2', '3', '4', '5', '6', '7', '8', '9'}

static const key_binding BINDINGS[] = {
    {.help = "TIME"},
    {BOARD, {KEY_ENTER, 'p'}, "Enter p", "run or pause", .act.run = run_toggle, .hint = "p pause",
     .ends_editing = true},
    {BOARD, {'a', '+', '='}, "a + =", "faster", .act.run = run_faster, .hint = "a faster"},
    {BOARD, {'z', '-'}, "z -", "slower", .act.run = run_slower, .hint = "z slower"},
    {WATCH, {' '}, "Space .", "pause, and step once", .act.run = run_step_forward, .hint = "Space step",
     .burst = BURST_ADDED},
    {WATCH | MODE_EDIT, {'.'}, .act.run = run_step_forward, .burst = BURST_ADDED},
    {BOARD, {'b', KEY_BACKSPACE}, "b Backspace", "step back", .act.run = run_step_back, .hint = "b back",
     .burst = BURST_ADDED},
    {BOARD, {'g'}, "g", "go to a generation", .act.run = run_ask_generation, .hint = "g jump"},
    {BOARD, {'r'}, "r", "reset", .act.run = run_reset, .hint = "r reset", .burst = BURST_LAST},
    {BOARD, {'k'}, "k", "keep this as the start", .act.run = run_start_here},

    {.help = "THE GAME"},
    {WATCH, {'e'}, "e", "edit", .act.editor = editor_enter, .hint = "e edit"},
    {BOARD, {'u'}, "u Ctrl-R", "undo, redo", .act.run = run_undo},
    {BOARD, {KEY_CTRL_R, KEY_CTRL_Y}, .act.run = run_redo},
    {WATCH | EDIT, {'%'}, "%", "random soup", .act.run = run_new_soup, .hint = "% soup", .burst = BURST_LAST},
    {BOARD, {'l'}, "l", "load a file or an object", .act.opening = opening_ask_board, .hint = "l load"},
    {BOARD, {'s'}, "s", "save a pattern or picture", .act.saving = saving_ask, .hint = "s save"},
    {BOARD, {'w'}, "w", "change the rule", .act.opening = opening_ask_rule},
    {WATCH | EDIT, {'d'}, "d", "name, author and comments", .act.description = description_show},
    {BOARD, {'i'}, "i", "identify, with a census", .act.identity = identity_show, .hint = "i identify",
     .burst = BURST_LAST},
    {BOARD, {'y'}, "y", "population graph", .act.graph = graph_toggle, .hint = "y graph"},
    {BOARD, {'h', '?'}, "h ? Ctrl-L", "this help; redraw", .act.editor = show_help},
    {ALWAYS, {KEY_CTRL_L}, .act.console = console_redraw},
    {BOARD, {'q'}, "q", "quit", .act.saving = saving_quit},
    {ALWAYS & ~SELECT, {KEY_CTRL_C}, .act.saving = saving_interrupt},

    {.help = "SPACE"},
    {WATCH, ARROWS, "arrows", "pan; further with Shift", .act.framing = framing_pan, .hint = "arrows pan"},
    {WATCH, {'[', ']'}, "[ ]", "zoom out, zoom in", .act.framing = framing_zoom, .hint = "[ ] zoom"},
    {BOARD, {'f'}, "f", "fit the pattern once", .act.framing = framing_fit, .burst = BURST_LAST,
     .ends_editing = true},
    {BOARD, {'j'}, "j", "fit all but escaped ships", .act.framing = framing_fit_without_ships,
     .burst = BURST_LAST, .ends_editing = true},
    {BOARD, {'t'}, "t", "keep fitting", .act.framing = framing_keep_fitting, .ends_editing = true},

    {.help = "WHILE EDITING"},
    {CURSOR, ARROWS, "arrows", "move; further with Shift", .act.editor = editor_move},
    {BOARD, {'@'}, "@", "go to a cell, by x,y", .act.editor = editor_ask_place},
    {MODE_EDIT, {' '}, "Space click", "toggle a cell, or stamp", .act.editor = editor_toggle},
    {CURSOR, {KEY_CLICK}, .act.mouse = mouse_press},
    {CURSOR, {KEY_DRAG}, "drag wheel", "draw or erase, zoom", .act.mouse = mouse_drag},
    {CURSOR, {KEY_RELEASE}, .act.mouse = mouse_finish_stroke},
    {BOARD, {KEY_WHEEL}, .act.mouse = mouse_zoom},
    {CURSOR, {'[', ']'}, .act.editor = editor_zoom},
    {EDIT, DIGITS, "1 to 9, 0", "draw in a state, or ask", .act.editor = editor_choose_state},
    {WATCH | EDIT, {'v'}, "v", "select; its keys are below", .act.editor = selection_begin},
    {BOARD, {'n'}, "n", "stamp by name, or a file", .act.opening = opening_ask_stamp},
    {BOARD, {KEY_PASTE}, .act.opening = opening_paste},
    {BOARD, {KEY_CTRL_V}, "paste Ctrl-V", "text; the earlier stamps", .act.editor = stamp_recall},
    {EDIT, {KEY_TAB, KEY_BACK_TAB}, "Tab", "next stamp; Shift-Tab back", .act.editor = stamp_pick_stock},
    {STAMP | SELECT, {'o'}, "o", "turn a stamp or selection", .act.editor = stamp_turn},
    {STAMP | SELECT, {'m'}, "m", "flip it", .act.editor = stamp_flip},
    {EDIT, {'c'}, "c", "clear the board", .act.run = run_clear},
    {STAMP, {KEY_ESCAPE}, "Esc", "drop the stamp, or leave", .act.editor = stamp_drop},
    {MODE_EDIT, {KEY_ESCAPE}, .act.editor = editor_leave},
    {CURSOR, {'e'}, "e", "leave", .act.editor = editor_leave},

    {.help = "WITH A STAMP"},
    {STAMP, {' '}, "Space", "put it down", .act.editor = stamp_put},
    {STAMP, {'.', ','}, ". ,", "run it on, rewind it", .act.editor = stamp_advance},
    {STAMP, {'x'}, "x", "paste by or, xor or copy", .act.editor = stamp_change_paste_mode},
    {STAMP, {'/'}, "/", "preview what it would do", .act.preview = preview_ask},
    {STAMP, {'>', '<'}, "> <", "preview further, less far", .act.preview = preview_adjust},

    {.help = "WHILE SELECTING"},
    {SELECT, {'v'}, "v", "select every cell", .act.editor = selection_all},
    {SELECT, {'c', KEY_CTRL_C}, "c Ctrl-C", "copy", .act.editor = selection_copy},
    {SELECT, {'x'}, "x", "cut", .act.editor = selection_cut},
    {SELECT, {' '}, "Space", "pick up, to move", .act.editor = selection_lift},
    {SELECT, {'.', ','}, ". ,", "run it on, rewind it", .act.editor = stamp_advance},
    {SELECT, {'d', KEY_DELETE}, "d Delete", "clear", .act.editor = selection_clear},
    {SELECT, {'%'}, "%", "fill at random", .act.editor = selection_fill},
    {SELECT, {'*'}, "*", "complete to a still life", .act.opening = finding_complete_still_life},
    {SELECT, {'i'}, "i", "identify only these cells", .act.identity = identity_show},
    {SELECT, {'s'}, "s", "save only these cells", .act.saving = saving_ask},
    {SELECT, {KEY_ESCAPE}, "Esc", "stop selecting", .act.editor = stamp_drop},
};
// clang-format on

enum { BINDING_COUNT = sizeof BINDINGS / sizeof BINDINGS[0], LABEL_WIDTH = 13, HELP_COLUMN_ROWS = 22 };

const key_binding *bindings_at(size_t index) { return index < BINDING_COUNT ? &BINDINGS[index] : NULL; }

static bool takes(const key_binding *binding, int code) {
    bool is_taken = false;
    for (int i = 0; i < MOST_CODES && binding->codes[i] != 0; i++) {
        is_taken = is_taken || binding->codes[i] == code;
    }
    return is_taken;
}

const key_binding *bindings_find(int mode, int code) {
    // Caps Lock changes nothing.
    const int lower = code >= 'A' && code <= 'Z' ? code + 'a' - 'A' : code;
    size_t i = 0;
    while (i < BINDING_COUNT && ((BINDINGS[i].modes & mode) == 0 || !takes(&BINDINGS[i], lower))) {
        i++;
    }
    return bindings_at(i);
}

// The lines of help from the heading at `index` to the next, with the heading.
static int group_lines(size_t index) {
    int lines = 1;
    for (size_t i = index + 1; i < BINDING_COUNT && BINDINGS[i].modes != 0; i++) {
        lines += BINDINGS[i].label != NULL;
    }
    return lines;
}

// No group is split between the columns of an 80x24 terminal.
static void print_help_page(FILE *stream, const void *context) {
    (void)context;
    int line = 0;
    for (size_t i = 0; i < BINDING_COUNT; i++) {
        if (BINDINGS[i].modes == 0) {
            const int left = HELP_COLUMN_ROWS - line % HELP_COLUMN_ROWS;
            const int gap = left == HELP_COLUMN_ROWS ? 0 : 1 + group_lines(i) <= left ? 1 : left;
            for (int blank = 0; blank < gap; blank++) {
                fputc('\n', stream);
            }
            fprintf(stream, "%s\n", BINDINGS[i].help);
            line += gap + 1;
        } else if (BINDINGS[i].label != NULL) {
            fprintf(stream, "%-*s%s\n", LABEL_WIDTH, BINDINGS[i].label, BINDINGS[i].help);
            line++;
        }
    }
}

// The keys for a selection are at the end.
static void show_help(life_editor *editor) {
    static const page_kind HELP = {.print = print_help_page};
    page_open(&editor->console->page, &HELP, NULL);
    editor->console->page.top = editor_mode_of(editor) == MODE_SELECT ? INT_MAX / 2 : 0;
}
