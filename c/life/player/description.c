#include "life/player/description.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "life/facts.h"

enum { NAME_LINE, AUTHOR_LINE, FIRST_COMMENT_LINE };

static parlor_fact fact_of(size_t line) {
    return line == NAME_LINE     ? PARLOR_FACT_NAME
           : line == AUTHOR_LINE ? PARLOR_FACT_AUTHOR
                                 : PARLOR_FACT_COMMENTS;
}

static const char *label_of(size_t line) {
    return line == NAME_LINE ? "name" : line == AUTHOR_LINE ? "author" : "comment";
}

static const char *next_line(const char *text) {
    text += strcspn(text, "\n");
    return text + (*text == '\n');
}

// Where a line of the page starts in the text of its fact.
static const char *find_line(const char *text, size_t line) {
    for (size_t at = FIRST_COMMENT_LINE; at < line; at++) {
        text = next_line(text);
    }
    return text;
}

static size_t last_line(const parlor_universe *universe) {
    char *comments = fact_text(universe, PARLOR_FACT_COMMENTS);
    size_t line = FIRST_COMMENT_LINE;
    for (const char *at = comments; at != NULL && *at != '\0'; at = next_line(at)) {
        line++;
    }
    free(comments);
    return line;
}

static void print_lines(FILE *stream, const void *context) {
    const life_description *description = context;
    size_t line = 0;
    for (size_t part = NAME_LINE; part <= FIRST_COMMENT_LINE; part++) {
        char *text = fact_text(description->run->universe, fact_of(part));
        for (const char *at = text;
             at != NULL && (*at != '\0' || (line == part && part != FIRST_COMMENT_LINE));
             at = next_line(at)) {
            fprintf(stream, "%c %s: %.*s\n", line == description->chosen ? '>' : ' ', label_of(part),
                    (int)strcspn(at, "\n"), at);
            line++;
        }
        free(text);
    }
    fprintf(stream, "%c (a new comment)\n", line == description->chosen ? '>' : ' ');
}

static void answer_line(void *context, const char *answer) {
    const life_description *description = context;
    const life_run *run = description->run;
    const parlor_fact fact = fact_of(description->chosen);
    char *old = fact_text(run->universe, fact);
    const size_t capacity = (old != NULL ? strlen(old) : 0) + strlen(answer) + sizeof "\n\n";
    char *text = old != NULL ? malloc(capacity) : NULL;
    if (text != NULL) {
        const char *line = find_line(old, description->chosen);
        const bool ends_line = answer[0] != '\0' && fact == PARLOR_FACT_COMMENTS;
        parlor_error *error = NULL;
        snprintf(text, capacity, "%.*s%s%s%s%s", (int)(line - old), old,
                 line > old && line[-1] != '\n' ? "\n" : "", answer, ends_line ? "\n" : "", next_line(line));
        console_check(run->console, parlor_history_set_description(run->history, fact, text, &error), &error);
    } else {
        console_say(run->console, "there is too little memory to change that");
    }
    free(old);
    free(text);
}

static void ask(life_description *description) {
    life_question *question = &description->run->console->question;
    char *text = fact_text(description->run->universe, fact_of(description->chosen));
    const char *line = text != NULL ? find_line(text, description->chosen) : "";
    question_ask(question, QUESTION_EDIT, answer_line, description, "%s: ", label_of(description->chosen));
    snprintf(question->answer, sizeof question->answer, "%.*s", (int)strcspn(line, "\n"), line);
    free(text);
}

static bool take_key(void *context, life_key key) {
    life_description *description = context;
    const size_t last = last_line(description->run->universe);
    const size_t line = description->chosen;
    const int letter = key.code < KEY_BACKSPACE ? tolower(key.code) : 0;
    const bool edits = letter == KEY_ENTER || letter == 'n' || letter == 'a' || letter == 'c';
    description->chosen = letter == 'n'   ? NAME_LINE
                          : letter == 'a' ? AUTHOR_LINE
                          : letter == 'c' ? last
                                          : line + (key.down > 0 && line < last) - (key.down < 0 && line > 0);
    if (edits) {
        ask(description);
    }
    return edits || key.down != 0;
}

static const page_kind DESCRIPTION = {
    print_lines, take_key, "n name; a author; c new comment; Enter edits the chosen line; Esc goes back"};

void description_show(life_description *description) {
    description->chosen = NAME_LINE;
    page_open(&description->run->console->page, &DESCRIPTION, description);
}
