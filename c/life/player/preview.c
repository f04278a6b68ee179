#include "life/player/preview.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "life/player/long_call.h"

enum { STRIDE = 10 };

// The outcome is identified only as far as takes no time.
enum { MOST_IDENTIFIED_CELLS = 5000, MOST_IDENTIFIED_GENERATIONS = 1000 };

static void answer_generations(void *context, const char *answer) {
    life_preview *preview = context;
    parlor_error *error = NULL;
    console_check(preview->editor->console, parlor_generations_parse(answer, &preview->generations, &error),
                  &error);
}

void preview_ask(life_preview *preview) {
    question_ask(&preview->editor->console->question, QUESTION_NUMBER, answer_generations, preview,
                 "preview how many generations on (0 for none): ");
}

void preview_adjust(life_preview *preview) {
    const uint64_t now = preview->generations;
    if (preview->editor->console->key.code == '>') {
        preview->generations = now < UINT64_MAX - STRIDE ? now + STRIDE : now;
    } else {
        preview->generations = now > STRIDE ? now - STRIDE : 0;
    }
}

void preview_update(life_preview *preview) {
    life_editor *editor = preview->editor;
    preview_close(preview);
    if (preview->generations > 0 && editor_mode_of(editor) == MODE_STAMP) {
        parlor_error *error = NULL;
        long_call call = long_call_begin(editor->console, "previewing", STOP_BY_ANY_KEY);
        const parlor_status status = parlor_editor_preview(
            editor->handle, editor->run->universe, editor->paste_mode, preview->generations,
            long_call_progress, &call, &preview->universe, &error);
        console_check(editor->console, status == PARLOR_ERROR_CANCELLED ? PARLOR_OK : status, &error);
        uint64_t population = UINT64_MAX;
        parlor_universe_population(preview->universe, &population, NULL);
        if (population <= MOST_IDENTIFIED_CELLS) {
            parlor_universe_analyse(preview->universe, 0, MOST_IDENTIFIED_GENERATIONS,
                                    2 * MOST_IDENTIFIED_CELLS, long_call_progress, &call, &preview->report,
                                    NULL);
        }
    }
}

void preview_describe(const life_preview *preview, char *text, size_t capacity) {
    uint64_t population = 0;
    text[0] = '\0';
    if (parlor_universe_population(preview->universe, &population, NULL) == PARLOR_OK) {
        snprintf(text, capacity, "preview: pop %" PRIu64 " in %" PRIu64 " generations", population,
                 preview->generations);
    }
    uint64_t period = 0;
    if (parlor_report_is_answer(preview->report) &&
        parlor_report_motion(preview->report, &period, NULL, NULL, NULL) == PARLOR_OK) {
        const size_t length = strlen(text);
        snprintf(text + length, capacity - length, period > 1 ? " (%s, period %" PRIu64 ")" : " (%s)",
                 parlor_report_value(preview->report, PARLOR_KEY_KIND), period);
    }
}

void preview_close(life_preview *preview) {
    parlor_universe_free(preview->universe);
    parlor_report_free(preview->report);
    preview->universe = NULL;
    preview->report = NULL;
}
