#include "life/player/finding.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "life/facts.h"
#include "life/player/long_call.h"
#include "life/player/selection.h"

enum { LONGEST_BOX = 100 };

// NULL after a message, which is `none` if there is proved to be no answer. `box` may be NULL.
static parlor_universe *find(const life_opening *opening, const char *kind, const parlor_universe *pattern,
                             const char *box, const char *none) {
    life_console *console = opening->editor->console;
    long_call call = long_call_begin(console, "searching", STOP_BY_LATER_KEY);
    parlor_search *search = NULL;
    parlor_universe *answer = NULL;
    parlor_error *error = NULL;
    if (console_check(console, parlor_search_new(opening->settings, kind, pattern, &search, &error),
                      &error) &&
        (box == NULL || console_check(console, parlor_search_set(search, "box", box, &error), &error)) &&
        console_check(console, parlor_search_next(search, long_call_progress, &call, &answer, &error),
                      &error) &&
        answer == NULL) {
        console_say(console, "%s", none);
    }
    parlor_search_free(search);
    return answer;
}

// A search leaves out markings, so its answer is given their rule again.
static void start_from(const life_opening *opening, parlor_universe *found) {
    life_run *run = opening->editor->run;
    char *rule = fact_text(run->universe, PARLOR_FACT_RULE);
    parlor_error *error = NULL;
    const bool has_rule =
        parlor_universe_state_count(run->universe) == 2 ||
        console_check(run->console, parlor_universe_set_rule(found, NULL, rule, &error), &error);
    if (has_rule && run_open_pattern(run, found, true)) {
        console_say(run->console,
                    "this predecessor is now the start; a step leads to where you were; u undoes that");
    }
    free(rule);
}

static void answer_predecessor(void *context, const char *answer) {
    const life_opening *opening = context;
    parlor_universe *found =
        answer[0] == 'y'
            ? find(opening, "predecessor", opening->editor->run->universe, NULL,
                   "it has no predecessor on this board or, on the plane, within 3 cells of its box")
            : NULL;
    if (found != NULL) {
        start_from(opening, found);
    }
    parlor_universe_free(found);
}

void finding_offer_predecessor(life_opening *opening) {
    question_ask(&opening->editor->console->question, QUESTION_OFFER, answer_predecessor, opening,
                 "this is the start; search for a predecessor? (y/n)");
}

void finding_complete_still_life(life_opening *opening) {
    life_editor *editor = opening->editor;
    const parlor_area area = editor_area(editor, PARLOR_EDITOR_SELECTION);
    char box[LONGEST_BOX];
    snprintf(box, sizeof box, "%" PRId64 ",%" PRId64 ",%" PRId64 "x%" PRId64, area.x, area.y, area.width,
             area.height);
    parlor_error *error = NULL;
    parlor_universe *part = selection_extract(editor);
    const bool is_alone =
        part != NULL &&
        console_check(editor->console, parlor_universe_set_board(part, "plane", &error), &error);
    parlor_universe *found =
        is_alone ? find(opening, "still-life", part, box,
                        "no still life in the selection has its cells; select more room around them")
                 : NULL;
    if (found != NULL &&
        console_check(editor->console, parlor_history_paste(editor->run->history, found, 0, 0, NULL, &error),
                      &error)) {
        console_say(editor->console, "the selection is now a still life; u undoes that");
    }
    parlor_universe_free(found);
    parlor_universe_free(part);
}
