#include "life/player/editor.h"

#include <inttypes.h>
#include <stdio.h>

#include "common/values.h"
#include "life/player/long_call.h"

enum { FAR_MOVE = 8 };

parlor_status editor_open(life_editor *editor, life_run *run, life_camera *camera, parlor_error **error) {
    *editor = (life_editor){
        .console = run->console, .run = run, .camera = camera, .state = 1, .paste_mode = PARLOR_PASTE_OR};
    return parlor_editor_new(&editor->handle, error);
}

void editor_close(life_editor *editor) { parlor_editor_free(editor->handle); }

parlor_area editor_area(const life_editor *editor, parlor_editor_part part) {
    parlor_area area = {0};
    parlor_editor_area(editor->handle, editor->run->universe, part, &area, NULL);
    return area;
}

editor_mode editor_mode_of(const life_editor *editor) {
    return !editor->is_on                                           ? MODE_WATCH
           : editor_area(editor, PARLOR_EDITOR_SELECTION).width > 0 ? MODE_SELECT
           : editor_area(editor, PARLOR_EDITOR_STAMP).width > 0     ? MODE_STAMP
                                                                    : MODE_EDIT;
}

bool editor_apply(life_editor *editor, parlor_edit edit, int64_t amount) {
    parlor_error *error = NULL;
    long_call call = long_call_begin(editor->console, "editing", STOP_BY_ESCAPE);
    const parlor_status status = parlor_editor_apply(editor->handle, editor->run->history, edit, amount,
                                                     long_call_progress, &call, &error);
    return console_check(editor->console, status, &error);
}

void editor_move_to(life_editor *editor, int64_t x, int64_t y) {
    parlor_editor_move(editor->handle, editor->run->universe, x, y, NULL);
}

static bool is_at(const life_editor *editor, int64_t x, int64_t y) {
    const parlor_area cursor = editor_area(editor, PARLOR_EDITOR_CURSOR);
    return cursor.x == x && cursor.y == y;
}

void editor_enter(life_editor *editor) {
    if (editor->is_on) {
        return;
    }
    life_camera *camera = editor->camera;
    int64_t x = 0;
    int64_t y = 0;
    editor->level_before = camera->level;
    camera_set_level(camera, camera->level < CELL_LEVEL ? camera->level : CELL_LEVEL);
    if (parlor_view_cell_at(camera->view, (int64_t)camera->width / 2, (int64_t)camera->height / 2, &x, &y,
                            NULL) == PARLOR_OK) {
        editor_move_to(editor, x, y);
        editor->is_on = is_at(editor, x, y);
    }
    if (editor->is_on) {
        run_set_running(editor->run, false);
        console_say(editor->console,
                    "arrows move; Space toggles; drag to draw; v selects; Tab or n picks a stamp");
    } else {
        camera_set_level(camera, editor->level_before);
        console_say(editor->console,
                    "cells more than 2^60 from the origin cannot be edited; r goes back to the start");
    }
}

void editor_leave(life_editor *editor) {
    if (editor->is_on) {
        editor->is_on = false;
        parlor_editor_apply(editor->handle, editor->run->history, PARLOR_EDIT_DROP, 0, NULL, NULL, NULL);
        camera_set_level(editor->camera, editor->level_before);
        if (!editor->camera->is_placed_by_hand) {
            camera_fit(editor->camera);
        }
    }
}

void editor_adapt(life_editor *editor, bool has_new_board) {
    const parlor_area cursor = editor_area(editor, PARLOR_EDITOR_CURSOR);
    if (has_new_board && editor_mode_of(editor) == MODE_SELECT) {
        parlor_editor_apply(editor->handle, editor->run->history, PARLOR_EDIT_DROP, 0, NULL, NULL, NULL);
    }
    if (has_new_board && editor->is_on) {
        editor->level_before = editor->camera->level;
        camera_set_level(editor->camera, CELL_LEVEL);
        editor_move_to(editor, cursor.x, cursor.y);
    }
    editor->state = editor->state < parlor_universe_state_count(editor->run->universe) ? editor->state : 1;
}

void editor_move(life_editor *editor) {
    const life_key key = editor->console->key;
    const parlor_area cursor = editor_area(editor, PARLOR_EDITOR_CURSOR);
    const int64_t distance = (int64_t)(key.is_shifted ? FAR_MOVE : 1) << editor->camera->zoom;
    editor_move_to(editor, cursor.x + key.right * distance, cursor.y + key.down * distance);
}

// The view keeps still if the place is in it, and otherwise puts it in the middle.
static void go_to(life_editor *editor, int64_t x, int64_t y) {
    const life_camera *camera = editor->camera;
    editor_move_to(editor, x, y);
    const parlor_area cursor = editor_area(editor, PARLOR_EDITOR_CURSOR);
    int64_t across = 0;
    int64_t down = 0;
    if (!camera_pixel_in_view(camera, cursor.x, cursor.y, &across, &down)) {
        parlor_view_pan(camera->view, across - (int64_t)camera->width / 2, down - (int64_t)camera->height / 2,
                        NULL);
    }
    console_say(editor->console, "%s",
                is_at(editor, x, y) ? "" : "that is off the board; this is the nearest cell");
}

static void answer_place(void *context, const char *answer) {
    life_editor *editor = context;
    int64_t x = 0;
    int64_t y = 0;
    int length = 0;
    // One too large to hold is read as the largest, which is off any board.
    sscanf(answer + (answer[0] == '('), "%" SCNd64 "%*[,; ]%" SCNd64 "%n", &x, &y, &length);
    const char *rest = answer + (answer[0] == '(') + length;
    if (length == 0 || rest[rest[0] == ')'] != '\0') {
        console_say(editor->console, "'%s' is no place; give x and y, as 12,-5", answer);
    } else {
        editor_enter(editor);
        if (editor->is_on) {
            go_to(editor, x, y);
        }
    }
}

void editor_ask_place(life_editor *editor) {
    question_ask(&editor->console->question, QUESTION_NUMBER, answer_place, editor, "go to the cell (x,y): ");
}

uint8_t editor_toggled_state(const life_editor *editor) {
    const parlor_area cursor = editor_area(editor, PARLOR_EDITOR_CURSOR);
    uint8_t state = 0;
    parlor_universe_get_state(editor->run->universe, cursor.x, cursor.y, &state, NULL);
    return state == editor->state ? 0 : editor->state;
}

void editor_toggle(life_editor *editor) {
    const parlor_area cursor = editor_area(editor, PARLOR_EDITOR_CURSOR);
    const int64_t cell[] = {cursor.x, cursor.y};
    parlor_error *error = NULL;
    console_check(editor->console,
                  parlor_history_paint(editor->run->history, cell, 2, editor_toggled_state(editor), &error),
                  &error);
}

static void answer_state(void *context, const char *answer) {
    life_editor *editor = context;
    const size_t last = parlor_universe_state_count(editor->run->universe) - 1;
    uint64_t state = 0;
    if (read_decimal(answer, &state) && state >= 1 && state <= last) {
        editor->state = (uint8_t)state;
        console_say(editor->console, "drawing in state %d", (int)state);
    } else if (last == 1) {
        console_say(editor->console, "this rule has only one live state");
    } else {
        console_say(editor->console, "the states to draw in are 1 to %zu", last);
    }
}

void editor_choose_state(life_editor *editor) {
    const char digit[] = {(char)editor->console->key.code, '\0'};
    if (digit[0] == '0' && parlor_universe_state_count(editor->run->universe) > 2) {
        question_ask(&editor->console->question, QUESTION_NUMBER, answer_state, editor, "draw in state: ");
    } else {
        answer_state(editor, digit);
    }
}

// Only a stamp or a selection is of use where a character holds several cells.
void editor_zoom(life_editor *editor) {
    const int level = editor->camera->level;
    const int furthest = editor_mode_of(editor) == MODE_EDIT ? CELL_LEVEL : FURTHEST_EDITING_LEVEL;
    camera_set_level(editor->camera,
                     editor->console->key.code == ']' ? level - 1 : level + (level < furthest));
}

void editor_reveal(const life_editor *editor) {
    const life_camera *camera = editor->camera;
    const parlor_area cursor = editor_area(editor, PARLOR_EDITOR_CURSOR);
    const parlor_area stamp = editor_area(editor, PARLOR_EDITOR_STAMP);
    if (stamp.width > 0 && stamp.width >> camera->zoom < (int64_t)camera->width &&
        stamp.height >> camera->zoom < (int64_t)camera->height) {
        camera_reveal(camera, stamp.x, stamp.y);
        camera_reveal(camera, stamp.x + stamp.width - 1, stamp.y + stamp.height - 1);
    }
    camera_reveal(camera, cursor.x, cursor.y);
}
