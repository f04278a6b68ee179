#include "life/player/identity.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "life/facts.h"
#include "life/player/long_call.h"
#include "life/player/selection.h"

enum { PAGE_OF_LINES = 10 };

typedef struct {
    const char *name;
    uint64_t count;
    size_t object;  // The report's index, which is commonest first.
} census_line;

static census_line line_at(const parlor_report *report, size_t from_rarest) {
    const char *apgcode = "";
    census_line line = {.name = "", .object = parlor_report_object_count(report) - 1 - from_rarest};
    parlor_report_object(report, line.object, &apgcode, &line.name, &line.count, NULL, NULL);
    line.name = line.name[0] != '\0' ? line.name : apgcode;
    return line;
}

static void print_report(FILE *stream, const void *context) {
    const life_identity *identity = context;
    const bool can_choose = parlor_report_occurrence_count(identity->report) > 0;
    fprintf(stream, "%s%s", identity->heading, parlor_report_facts(identity->report));
    for (size_t i = 0; i < parlor_report_object_count(identity->report); i++) {
        const census_line line = line_at(identity->report, i);
        const bool is_chosen = can_choose && i == identity->chosen;
        fprintf(stream, "%s%c%6" PRIu64 " %s", i == 0 ? "\ncensus, rarest first:\n" : "",
                is_chosen ? '>' : ' ', line.count, line.name);
        if (is_chosen && line.count > 1) {
            fprintf(stream, " (no. %zu)", identity->instance + 1);
        }
        fputc('\n', stream);
    }
}

static size_t chosen_occurrence(const life_identity *identity) {
    const size_t wanted = line_at(identity->report, identity->chosen).object;
    size_t first = 0;
    size_t object = 0;
    while (parlor_report_occurrence(identity->report, first, &object, NULL, NULL, NULL, NULL) == PARLOR_OK &&
           object != wanted) {
        first++;
    }
    return first + identity->instance;
}

// With no width, if memory ran out.
static parlor_area area_of(const parlor_report *report, size_t occurrence) {
    size_t count = 0;
    parlor_area area = {0};
    parlor_report_occurrence_cells(report, occurrence, NULL, 0, &count, NULL);
    int64_t *cells = count > 0 ? malloc(count * sizeof(int64_t)) : NULL;
    if (cells != NULL &&
        parlor_report_occurrence_cells(report, occurrence, cells, count, NULL, NULL) == PARLOR_OK) {
        int64_t left = cells[0];
        int64_t right = cells[0];
        for (size_t i = 2; i < count; i += 2) {
            left = cells[i] < left ? cells[i] : left;
            right = cells[i] > right ? cells[i] : right;
        }
        area = (parlor_area){left, cells[1], right - left + 1, cells[count - 1] - cells[1] + 1};
    }
    free(cells);
    return area;
}

// Goes to the generation of the census, and selects the object.
static void go_to_chosen(const life_identity *identity) {
    life_editor *editor = identity->editor;
    const parlor_area area = area_of(identity->report, chosen_occurrence(identity));
    editor->console->page.kind = NULL;
    editor_leave(editor);
    if (area.width > 0 &&
        run_go_to(editor->run, parlor_report_value(identity->report, PARLOR_KEY_OBJECTS_AT))) {
        camera_fit_area(editor->camera, area);
        editor->camera->is_placed_by_hand = true;
        editor_enter(editor);
        if (editor->is_on) {
            selection_set(editor, (parlor_area){area.x - 1, area.y - 1, area.width + 2, area.height + 2});
            console_say(editor->console, "%s: c copies it; e goes back to watching",
                        line_at(identity->report, identity->chosen).name);
        }
    }
}

static bool take_key(void *context, life_key key) {
    life_identity *identity = context;
    const int down = key.down + PAGE_OF_LINES * ((key.code == KEY_PAGE_DOWN) - (key.code == KEY_PAGE_UP));
    if (down != 0) {
        const int64_t last = (int64_t)parlor_report_object_count(identity->report) - 1;
        const int64_t line = (int64_t)identity->chosen + down;
        identity->chosen = (size_t)(line < 0 ? 0 : line > last ? last : line);
        identity->instance = 0;
    } else if (key.right != 0) {
        const size_t count = (size_t)line_at(identity->report, identity->chosen).count;
        identity->instance = (identity->instance + count + (size_t)key.right) % count;
    } else if (key.code == KEY_ENTER) {
        go_to_chosen(identity);
    }
    return down != 0 || key.right != 0 || key.code == KEY_ENTER;
}

static const page_kind FACTS = {.print = print_report};
static const page_kind CENSUS = {print_report, take_key,
                                 "arrows choose an object; Enter goes to it; Esc goes back"};

static void identify(life_identity *identity, const parlor_universe *universe, uint32_t extras) {
    life_console *console = identity->editor->console;
    parlor_error *error = NULL;
    long_call call = long_call_begin(console, "identifying", STOP_BY_LATER_KEY);
    identity_close(identity);
    *identity = (life_identity){.editor = identity->editor};
    parlor_status status =
        parlor_universe_analyse(universe, extras, 0, 0, long_call_progress, &call, &identity->report, &error);
    if (status == PARLOR_ERROR_UNSUPPORTED) {
        // Some rules have no census.
        parlor_error_free(error);
        error = NULL;
        status = parlor_universe_identify(universe, 0, long_call_progress, &call, &identity->report, &error);
    }
    if (console_check(console, status, &error)) {
        char *rule = fact_text(universe, PARLOR_FACT_RULE);
        char *board = fact_text(universe, PARLOR_FACT_BOARD);
        snprintf(identity->heading, sizeof identity->heading, "rule: %s\nboard: %s\n",
                 rule != NULL ? rule : "?", board != NULL ? board : "?");
        free(rule);
        free(board);
        page_open(&console->page, parlor_report_occurrence_count(identity->report) > 0 ? &CENSUS : &FACTS,
                  identity);
    }
}

// The objects of a selection may never be on the board, so none can be gone to.
void identity_show(life_identity *identity) {
    life_editor *editor = identity->editor;
    if (editor_mode_of(editor) == MODE_SELECT) {
        parlor_error *error = NULL;
        parlor_universe *part = selection_extract(editor);
        if (part != NULL &&
            console_check(editor->console, parlor_universe_set_board(part, "plane", &error), &error)) {
            identify(identity, part, PARLOR_ANALYSE_CENSUS);
        }
        parlor_universe_free(part);
    } else {
        identify(identity, editor->run->universe, PARLOR_ANALYSE_OCCURRENCES);
    }
}

void identity_close(life_identity *identity) { parlor_report_free(identity->report); }
