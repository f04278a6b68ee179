// An editor on a history: a selection, a stamp, a preview, a description, and what is unsaved.

#include <string.h>

#include "check.h"
#include "parlor.h"

static const char GLIDER_TEXT[] = "#N Glider\nx = 3, y = 3, rule = LifeHistory\n.A$2.A$3A!";

static uint64_t population_of(const parlor_universe *universe) {
    uint64_t population = 0;
    OK(parlor_universe_population(universe, &population, NULL));
    return population;
}

static void a_copy_is_measured_drawn_and_previewed(parlor_editor *editor, parlor_history *history) {
    const parlor_universe *present = parlor_history_present(history);
    parlor_area area = {0};
    parlor_universe *made = NULL;
    parlor_view *view = NULL;
    char text[64];
    uint8_t marks[20 * 20];
    OK(parlor_editor_area(editor, present, PARLOR_EDITOR_CELLS, &area, NULL));
    OK(parlor_editor_select(editor, present, &area, NULL));
    OK(parlor_editor_extract(editor, present, &made, NULL));
    OK(parlor_editor_hold(editor, made, "twin", NULL));
    parlor_universe_free(made);
    OK(parlor_editor_stamp_name(editor, text, sizeof text, NULL, NULL));
    REQUIRE(strcmp(text, "twin") == 0);
    OK(parlor_editor_apply(editor, history, PARLOR_EDIT_TRANSFORM, PARLOR_SYMMETRY_FLIP_X, NULL, NULL, NULL));
    OK(parlor_editor_heading(editor, present, text, sizeof text, NULL, NULL));
    REQUIRE(strncmp(text, "SW c/4, lane ", 13) == 0);
    OK(parlor_editor_move(editor, present, area.x - 4, area.y, NULL));
    OK(parlor_view_new(present, 20, 20, &view, NULL));
    OK(parlor_editor_draw(editor, present, view, marks, sizeof marks, NULL));
    REQUIRE(memchr(marks, PARLOR_MARK_STAMP, sizeof marks) && memchr(marks, PARLOR_MARK_PATH, sizeof marks));
    OK(parlor_editor_preview(editor, present, PARLOR_PASTE_OR, 100, NULL, NULL, &made, NULL));
    REQUIRE(population_of(made) == 10 && population_of(present) == 5);
    parlor_universe_free(made);
    parlor_view_free(view);
}

static void edits_are_unsaved_until_they_are_marked(parlor_editor *editor, parlor_history *history) {
    const parlor_universe *present = parlor_history_present(history);
    REQUIRE(parlor_history_unsaved(history) == 0);
    OK(parlor_history_step(history, 8, NULL, NULL, NULL));
    OK(parlor_editor_apply(editor, history, PARLOR_EDIT_PUT, PARLOR_PASTE_XOR, NULL, NULL, NULL));
    OK(parlor_history_step(history, -1, NULL, NULL, NULL));
    REQUIRE(parlor_history_unsaved(history) == PARLOR_UNSAVED_LATER);
    OK(parlor_history_go_on_from(history, present, NULL));
    REQUIRE(parlor_history_unsaved(history) == PARLOR_UNSAVED_BEHIND);
    OK(parlor_history_go_to_unsaved(history, NULL, NULL, NULL));
    OK(parlor_history_mark_saved(history, NULL));
    REQUIRE(population_of(present) == 10 && parlor_history_unsaved(history) == 0);
    OK(parlor_history_set_description(history, PARLOR_FACT_NAME, "Two gliders", NULL));
    REQUIRE(parlor_history_unsaved(history) == PARLOR_UNSAVED_PRESENT);
}

int main(void) {
    parlor_universe *start = NULL;
    parlor_history *history = NULL;
    parlor_editor *editor = NULL;
    char rule[16];
    OK(parlor_universe_load(NULL, GLIDER_TEXT, strlen(GLIDER_TEXT), &start, NULL));
    OK(parlor_universe_describe(start, PARLOR_FACT_BASE_RULE, rule, sizeof rule, NULL, NULL));
    REQUIRE(strcmp(rule, "B3/S23") == 0);
    OK(parlor_history_new(start, &history, NULL));
    OK(parlor_editor_new(&editor, NULL));
    a_copy_is_measured_drawn_and_previewed(editor, history);
    edits_are_unsaved_until_they_are_marked(editor, history);
    parlor_editor_free(editor);
    parlor_history_free(history);
    parlor_universe_free(start);
    return 0;
}
