#include "life/player/stamp.h"

#include <stdio.h>
#include <string.h>

bool stamp_hold(life_editor *editor, const parlor_universe *pattern, const char *name) {
    parlor_error *error = NULL;
    editor_enter(editor);
    const bool is_held =
        editor->is_on &&
        console_check(editor->console, parlor_editor_hold(editor->handle, pattern, name, &error), &error);
    if (is_held) {
        stamp_introduce(editor);
    }
    return is_held;
}

void stamp_name(const life_editor *editor, char name[LONGEST_STAMP_NAME]) {
    name[0] = '\0';
    parlor_editor_stamp_name(editor->handle, name, LONGEST_STAMP_NAME, NULL, NULL);
}

void stamp_describe(const life_editor *editor, char *text, size_t capacity) {
    const char *mode = editor->paste_mode == PARLOR_PASTE_XOR    ? "pasting by exclusive or"
                       : editor->paste_mode == PARLOR_PASTE_COPY ? "pasting by copy"
                                                                 : "";
    text[0] = '\0';
    if (editor_mode_of(editor) == MODE_STAMP) {
        parlor_editor_heading(editor->handle, editor->run->universe, text, capacity, NULL, NULL);
        const size_t length = strlen(text);
        snprintf(text + length, capacity - length, "%s%s", length > 0 && mode[0] != '\0' ? "; " : "", mode);
    }
}

void stamp_introduce(life_editor *editor) {
    char name[LONGEST_STAMP_NAME];
    stamp_name(editor, name);
    if (editor_mode_of(editor) == MODE_STAMP) {
        console_say(editor->console, "%s: Space puts it down; o turns; m flips; . and , run it; / previews",
                    name);
    }
}

void stamp_pick_stock(life_editor *editor) {
    if (editor_apply(editor, PARLOR_EDIT_STOCK, editor->console->key.code == KEY_TAB ? 1 : -1)) {
        stamp_introduce(editor);
    }
}

// The cursor stays where it was, for whoever is trying one place after another.
void stamp_recall(life_editor *editor) {
    const parlor_area cursor = editor_area(editor, PARLOR_EDITOR_CURSOR);
    int64_t across = 0;
    int64_t down = 0;
    const bool was_in_view = camera_pixel_in_view(editor->camera, cursor.x, cursor.y, &across, &down);
    if (editor_apply(editor, PARLOR_EDIT_RECALL, 1)) {
        editor_enter(editor);
        if (was_in_view) {
            editor_move_to(editor, cursor.x, cursor.y);
        }
        stamp_introduce(editor);
    }
}

void stamp_change_paste_mode(life_editor *editor) {
    editor->paste_mode = editor->paste_mode == PARLOR_PASTE_OR    ? PARLOR_PASTE_XOR
                         : editor->paste_mode == PARLOR_PASTE_XOR ? PARLOR_PASTE_COPY
                                                                  : PARLOR_PASTE_OR;
    console_say(editor->console, "%s", editor->paste_mode == PARLOR_PASTE_OR ? "pasting by or" : "");
}

void stamp_put(life_editor *editor) {
    if (editor_apply(editor, PARLOR_EDIT_PUT, editor->paste_mode) && editor_mode_of(editor) == MODE_STAMP) {
        console_say(editor->console, "put down; Space puts down another; Esc drops the stamp; p runs");
    }
}

void stamp_turn(life_editor *editor) {
    editor_apply(editor, PARLOR_EDIT_TRANSFORM, PARLOR_SYMMETRY_ROTATE_90);
}

void stamp_flip(life_editor *editor) { editor_apply(editor, PARLOR_EDIT_TRANSFORM, PARLOR_SYMMETRY_FLIP_X); }

void stamp_advance(life_editor *editor) {
    editor_apply(editor, PARLOR_EDIT_ADVANCE, editor->console->key.code == ',' ? -1 : 1);
}

void stamp_drop(life_editor *editor) { editor_apply(editor, PARLOR_EDIT_DROP, 0); }
