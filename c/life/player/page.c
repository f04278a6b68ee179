#include "life/player/page.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "life/facts.h"
#include "life/player/bindings.h"
#include "life/player/long_call.h"

// A page that is too long for the screen is set in columns at least this wide.
enum { COLUMN_WIDTH = 40, LABEL_WIDTH = 13, HELP_COLUMN_ROWS = 22 };

// Takes `text`, which is NULL if memory ran out.
static void show(life_game *game, char *text) {
    free(game->page);
    game->page = text;
    game->page_top = 0;
    if (text != NULL) {
        game->overlay = MODE_PAGE;
    } else {
        game_say(game, "there is too little memory to show that");
    }
}

// The lines of help from the heading at `index` to the next, with the heading.
static int group_lines(size_t index) {
    int lines = 1;
    for (size_t i = index + 1; bindings_at(i) != NULL && bindings_at(i)->modes != MODE_NONE; i++) {
        lines += bindings_at(i)->label != NULL;
    }
    return lines;
}

// No group is split between the columns of an 80x24 terminal.
static void print_keys(FILE *stream) {
    int line = 0;
    for (size_t i = 0; bindings_at(i) != NULL; i++) {
        const key_binding *binding = bindings_at(i);
        if (binding->modes == MODE_NONE) {
            const int left = HELP_COLUMN_ROWS - line % HELP_COLUMN_ROWS;
            const int gap = left == HELP_COLUMN_ROWS ? 0 : 1 + group_lines(i) <= left ? 1 : left;
            for (int blank = 0; blank < gap; blank++) {
                fputc('\n', stream);
            }
            fprintf(stream, "%s\n", binding->help);
            line += gap + 1;
        } else if (binding->label != NULL) {
            fprintf(stream, "%-*s%s\n", LABEL_WIDTH, binding->label, binding->help);
            line++;
        }
    }
}

void page_show_keys(life_game *game) {
    char *text = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);
    if (stream != NULL) {
        print_keys(stream);
        fclose(stream);
    }
    show(game, text);
}

static void print_setting(FILE *stream, const parlor_universe *universe) {
    char *rule = fact_text(universe, PARLOR_FACT_RULE);
    char *board = fact_text(universe, PARLOR_FACT_BOARD);
    if (rule != NULL && board != NULL) {
        fprintf(stream, "rule: %s\nboard: %s\n", rule, board);
    }
    free(rule);
    free(board);
}

static void print_report(FILE *stream, const parlor_report *report) {
    const char *const keys[] = {"kind",       "name",       "period",  "speed",       "displacement",
                                "settles at", "population", "apgcode", "examined to", "evidence"};
    for (size_t i = 0; i < sizeof keys / sizeof keys[0]; i++) {
        const char *fact = parlor_report_fact(report, keys[i]);
        if (fact != NULL) {
            fprintf(stream, "%s: %s\n", keys[i], fact);
        }
    }
    for (size_t i = 0; i < parlor_report_object_count(report); i++) {
        const char *apgcode = "";
        const char *name = "";
        uint64_t count = 0;
        parlor_report_object(report, i, &apgcode, &name, &count, NULL, NULL);
        fprintf(stream, "%s%6" PRIu64 " %s\n", i == 0 ? "\ncensus:\n" : "", count,
                name[0] != '\0' ? name : apgcode);
    }
}

void page_show_identity(life_game *game) {
    parlor_report *report = NULL;
    parlor_error *error = NULL;
    long_call call = long_call_begin(game, "identifying");
    parlor_status status =
        parlor_universe_census(game->universe, 0, long_call_progress, &call, &report, &error);
    if (status == PARLOR_ERROR_UNSUPPORTED) {
        // Some rules have no census.
        parlor_error_free(error);
        error = NULL;
        status = parlor_universe_identify(game->universe, 0, long_call_progress, &call, &report, &error);
    }
    if (game_check(game, status, &error)) {
        char *text = NULL;
        size_t length = 0;
        FILE *stream = open_memstream(&text, &length);
        if (stream != NULL) {
            print_setting(stream, game->universe);
            print_report(stream, report);
            fclose(stream);
        }
        show(game, text);
    }
    parlor_report_free(report);
}

// Two rows are kept for the footer, where the screen can spare them.
static int page_rows(const life_screen *screen) { return screen->rows - (screen->rows > 10 ? 2 : 1); }

void page_scroll(life_game *game) { game->page_top += game->key.down; }

void page_turn(life_game *game) {
    game->page_top += (game->key.code == KEY_PAGE_DOWN ? 1 : -1) * page_rows(&game->screen);
}

void page_draw(life_game *game) {
    life_screen *screen = &game->screen;
    screen_box box = {.columns = screen->columns};
    const int rows = page_rows(screen);
    const bool is_long = screen_print_wrapped(screen, box, game->page, 0, COLOUR_PLAIN) > rows;
    const int count = is_long && screen->columns >= 2 * COLUMN_WIDTH ? screen->columns / COLUMN_WIDTH : 1;
    box.columns = screen->columns / count - (count > 1);
    const int hidden = screen_print_wrapped(screen, box, game->page, 0, COLOUR_PLAIN) - count * rows;
    game->page_top = game->page_top > hidden ? hidden : game->page_top;
    game->page_top = game->page_top < 0 ? 0 : game->page_top;
    box.rows = rows;
    for (int i = 0; i < count; i++) {
        box.column = i * (box.columns + 1);
        screen_print_wrapped(screen, box, game->page, game->page_top + i * rows, COLOUR_PLAIN);
    }
    const bool is_narrow = screen->columns < COLUMN_WIDTH;
    const char *scrolling = is_narrow ? "Down more  Esc back" : "Up and Down scroll; Esc goes back";
    screen_print(screen, 0, screen->rows - 1, hidden > 0 ? scrolling : "Esc goes back", COLOUR_NOTICE);
}
