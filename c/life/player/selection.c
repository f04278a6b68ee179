#include "life/player/selection.h"

#include "life/player/clipboard.h"
#include "life/player/stamp.h"

void selection_set(life_editor *editor, parlor_area area) {
    parlor_editor_select(editor->handle, editor->run->universe, &area, NULL);
}

parlor_universe *selection_extract(life_editor *editor) {
    parlor_universe *part = NULL;
    parlor_error *error = NULL;
    console_check(editor->console,
                  parlor_editor_extract(editor->handle, editor->run->universe, &part, &error), &error);
    return part;
}

void selection_begin(life_editor *editor) {
    editor_enter(editor);
    if (editor->is_on) {
        selection_set(editor, editor_area(editor, PARLOR_EDITOR_CURSOR));
        console_say(editor->console,
                    "arrows or dragging select, and v again takes all; c copies; x cuts; Space moves; "
                    "o turns; m flips; . runs; d clears; %% fills; i identifies; s saves");
    }
}

void selection_all(life_editor *editor) {
    const parlor_area cells = editor_area(editor, PARLOR_EDITOR_CELLS);
    if (cells.width > 0) {
        selection_set(editor, cells);
    }
}

static void copy(life_editor *editor, parlor_edit edit) {
    parlor_universe *part = selection_extract(editor);
    if (part != NULL && editor_apply(editor, edit, 0)) {
        stamp_introduce(editor);
        if (parlor_universe_set_board(part, "plane", NULL) != PARLOR_OK ||
            !clipboard_set(&editor->console->terminal, part)) {
            console_say(editor->console,
                        "copy: too large for the system's clipboard, but Space puts it down");
        }
    }
    parlor_universe_free(part);
}

void selection_copy(life_editor *editor) { copy(editor, PARLOR_EDIT_COPY); }

void selection_cut(life_editor *editor) { copy(editor, PARLOR_EDIT_CUT); }

void selection_lift(life_editor *editor) {
    if (editor_apply(editor, PARLOR_EDIT_LIFT, 0)) {
        stamp_introduce(editor);
    }
}

static void fill(life_editor *editor, uint64_t seed, double density) {
    const parlor_area area = editor_area(editor, PARLOR_EDITOR_SELECTION);
    parlor_error *error = NULL;
    console_check(editor->console,
                  parlor_history_randomize_area(editor->run->history, &area, seed, density, &error), &error);
}

void selection_clear(life_editor *editor) { fill(editor, 0, 0); }

void selection_fill(life_editor *editor) { fill(editor, editor->run->next_seed++, editor->run->density); }
