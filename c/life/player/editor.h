// Editing: the library's editor on the screen, and its cursor.

#ifndef C_LIFE_PLAYER_EDITOR_H_
#define C_LIFE_PLAYER_EDITOR_H_

#include <stdbool.h>
#include <stdint.h>

#include "life/player/camera.h"
#include "life/player/console.h"
#include "life/player/run.h"
#include "parlor.h"

// What the keys are for at the moment. Each is a bit, so that the table of keys can name several.
typedef enum { MODE_WATCH = 1, MODE_EDIT = 2, MODE_STAMP = 4, MODE_SELECT = 8 } editor_mode;

typedef struct {
    life_console *console;
    life_run *run;
    life_camera *camera;
    parlor_editor *handle;  // The cursor, the selection and the stamps.
    bool is_on;
    uint8_t state;  // To draw in.
    parlor_paste_mode paste_mode;
    int level_before;  // The camera's, to go back to.
} life_editor;

// Call editor_close whether or not this succeeds.
parlor_status editor_open(life_editor *editor, life_run *run, life_camera *camera, parlor_error **error);
void editor_close(life_editor *editor);

editor_mode editor_mode_of(const life_editor *editor);

// With no width, if there is no such part now.
parlor_area editor_area(const life_editor *editor, parlor_editor_part part);

// Does parlor_editor_apply. Returns false after a message.
bool editor_apply(life_editor *editor, parlor_edit edit, int64_t amount);

// Pauses, and zooms in until each cell has a character of its own. Each does nothing if it has been done.
void editor_enter(life_editor *editor);
void editor_leave(life_editor *editor);

// For a present that may have another board now, or fewer states.
void editor_adapt(life_editor *editor, bool has_new_board);

void editor_move_to(life_editor *editor, int64_t x, int64_t y);
void editor_move(life_editor *editor);
void editor_ask_place(life_editor *editor);

// What toggling the cell at the cursor makes it: the chosen state, or dead if it has that.
uint8_t editor_toggled_state(const life_editor *editor);
void editor_toggle(life_editor *editor);

// By a digit; 0 asks for a number.
void editor_choose_state(life_editor *editor);

void editor_zoom(life_editor *editor);

// Pans so that the cursor is in view, with all of its stamp if that fits. Call it before the cells are drawn.
void editor_reveal(const life_editor *editor);

#endif  // C_LIFE_PLAYER_EDITOR_H_
