#include "life/player/identity.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "life/facts.h"
#include "life/player/editor.h"
#include "life/player/long_call.h"
#include "life/player/page.h"
#include "life/player/selection.h"
#include "life/player/stepping.h"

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

static void print_report(FILE *stream, const life_identity *identity, bool can_choose) {
    const char *const keys[] = {"kind",       "name",       "period",  "speed",       "displacement",
                                "settles at", "population", "apgcode", "examined to", "evidence"};
    fputs(identity->heading, stream);
    for (size_t i = 0; i < sizeof keys / sizeof keys[0]; i++) {
        const char *fact = parlor_report_fact(identity->report, keys[i]);
        if (fact != NULL) {
            fprintf(stream, "%s: %s\n", keys[i], fact);
        }
    }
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

static void show(life_game *game) {
    const bool can_choose = parlor_report_occurrence_count(game->identity.report) > 0;
    char *text = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);
    if (stream != NULL) {
        print_report(stream, &game->identity, can_choose);
        fclose(stream);
    }
    page_show(game, text, can_choose ? MODE_CENSUS : MODE_PAGE);
}

static void identify(life_game *game, const parlor_universe *universe, uint32_t extras) {
    life_identity *identity = &game->identity;
    parlor_error *error = NULL;
    long_call call = long_call_begin(game, "identifying", STOP_BY_LATER_KEY);
    identity_free(identity);
    identity->report = NULL;
    identity->chosen = identity->instance = 0;
    parlor_status status =
        parlor_universe_analyse(universe, extras, 0, 0, long_call_progress, &call, &identity->report, &error);
    if (status == PARLOR_ERROR_UNSUPPORTED) {
        // Some rules have no census.
        parlor_error_free(error);
        error = NULL;
        status = parlor_universe_identify(universe, 0, long_call_progress, &call, &identity->report, &error);
    }
    if (game_check(game, status, &error)) {
        char *rule = fact_text(universe, PARLOR_FACT_RULE);
        char *board = fact_text(universe, PARLOR_FACT_BOARD);
        snprintf(identity->heading, sizeof identity->heading, "rule: %s\nboard: %s\n",
                 rule != NULL ? rule : "?", board != NULL ? board : "?");
        free(rule);
        free(board);
        show(game);
    }
}

void identity_show(life_game *game) { identify(game, game->universe, PARLOR_ANALYSE_OCCURRENCES); }

void identity_show_part(life_game *game, const parlor_universe *part) {
    identify(game, part, PARLOR_ANALYSE_CENSUS);
}

void identity_free(life_identity *identity) { parlor_report_free(identity->report); }

void identity_choose_line(life_game *game) {
    life_identity *identity = &game->identity;
    const int pages = (game->key.code == KEY_PAGE_DOWN) - (game->key.code == KEY_PAGE_UP);
    identity->chosen =
        (size_t)editor_clamp((int64_t)identity->chosen + game->key.down + pages * PAGE_OF_LINES, 0,
                             (int64_t)parlor_report_object_count(identity->report) - 1);
    identity->instance = 0;
    show(game);
}

void identity_choose_instance(life_game *game) {
    life_identity *identity = &game->identity;
    const size_t count = (size_t)line_at(identity->report, identity->chosen).count;
    identity->instance = (identity->instance + count + (size_t)game->key.right) % count;
    show(game);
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

void identity_go_to_chosen(life_game *game) {
    const life_identity *identity = &game->identity;
    const parlor_area area = area_of(identity->report, chosen_occurrence(identity));
    game_return_to_board(game);
    editor_leave(game);
    if (area.width > 0 && stepping_go_to(game, parlor_report_fact(identity->report, "objects at"))) {
        camera_fit_area(&game->camera, area);
        game->camera.is_placed_by_hand = true;
        editor_enter(game);
        if (game->editor.is_on) {
            selection_set(game, (parlor_area){area.x - 1, area.y - 1, area.width + 2, area.height + 2});
            game_say(game, "%s: c copies it; e goes back to watching",
                     line_at(identity->report, identity->chosen).name);
        }
    }
}
