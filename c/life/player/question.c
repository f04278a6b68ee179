#include "life/player/question.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "common/text.h"
#include "life/player/keyboard.h"

enum { SHOWN_COMPLETIONS = 8 };

void question_ask(life_question *question, question_kind kind, answer_handler on_answer, void *context,
                  const char *format, ...) {
    *question = (life_question){.kind = kind, .on_answer = on_answer, .context = context};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(question->prompt, sizeof question->prompt, format, arguments);
    va_end(arguments);
}

bool question_wants_text(const life_question *question) {
    return question->kind != QUESTION_NONE && question->kind < QUESTION_CHOICE;
}

// Line ends and tabs become spaces, but those at the end are no part of what was meant.
static void append(char *answer, const char *text, size_t length) {
    size_t end = strlen(answer);
    while (length > 0 && text[length - 1] != ' ' && isspace((unsigned char)text[length - 1])) {
        length--;
    }
    for (size_t i = 0; i < length && end + 1 < LONGEST_ANSWER; i++) {
        const int byte = isspace((unsigned char)text[i]) ? ' ' : (unsigned char)text[i];
        if (!iscntrl(byte) && (byte != ' ' || end > 0)) {
            answer[end++] = (char)byte;
        }
    }
    answer[end] = '\0';
}

static void erase_character(char *answer) {
    size_t length = strlen(answer);
    // A character of UTF-8 is one byte, and any after it that look like 10xxxxxx.
    while (length > 0 && (answer[length - 1] & 0xc0) == 0x80) {
        length--;
    }
    answer[length - (length > 0)] = '\0';
}

static void erase_word(char *answer) {
    size_t length = strlen(answer);
    length -= length > 0;
    while (length > 0 && strchr(" /.-_", answer[length - 1]) == NULL) {
        length--;
    }
    answer[length] = '\0';
}

static void edit(life_question *question, life_key key, const life_paste *paste) {
    if (key.code == KEY_TAB || key.code == KEY_ENTER) {
        completions_apply(&question->completions, question->answer, LONGEST_ANSWER);
    } else if (key.code == KEY_BACKSPACE) {
        erase_character(question->answer);
    } else if (key.code == KEY_ALT_BACKSPACE || key.code == KEY_CTRL_W) {
        erase_word(question->answer);
    } else if (key.code == KEY_CTRL_U) {
        question->answer[0] = '\0';
    } else if (key.code == KEY_PASTE) {
        append(question->answer, paste->text, paste->length);
    } else {
        append(question->answer, key.text, strlen(key.text));
    }
    if (question->kind == QUESTION_NAME) {
        completions_find(&question->completions, question->answer);
    }
}

// An answer that fills its room may have been cut short.
static bool is_too_long(const life_question *question) {
    return strlen(question->answer) + 1 == LONGEST_ANSWER;
}

static void accept(life_question *question) {
    // A copy, since the handler may ask another question.
    char answer[LONGEST_ANSWER];
    const question_kind kind = question->kind;
    size_t length = (size_t)snprintf(answer, sizeof answer, "%s", question->answer);
    while (length > 0 && answer[length - 1] == ' ') {
        answer[--length] = '\0';
    }
    if (kind == QUESTION_NUMBER) {
        keyboard_make_digits_latin(answer);
    }
    question->kind = QUESTION_NONE;
    if (length > 0 || kind == QUESTION_EDIT) {
        question->on_answer(question->context, answer);
    }
}

static void take_typed(life_question *question, life_key key, const life_paste *paste) {
    life_completions *list = &question->completions;
    if (key.code == KEY_ESCAPE) {
        question->kind = QUESTION_NONE;
    } else if ((key.code == KEY_UP || key.code == KEY_DOWN) && list->count > 0) {
        list->chosen = (list->chosen + list->count + (size_t)key.down) % list->count;
    } else if (key.code < KEY_CLICK || key.code == KEY_PASTE) {
        edit(question, key, paste);
    }
    const bool is_folder = question->kind == QUESTION_NAME && text_ends_with(question->answer, "/");
    if (key.code == KEY_ENTER && !is_folder && !is_too_long(question)) {
        accept(question);
    }
}

// Only a key that was typed answers: a click's release, say, must not.
static bool take_choice(life_question *question, life_key key) {
    const char letter[] = {(char)tolower(key.code <= UCHAR_MAX ? (unsigned char)key.code : 0), '\0'};
    const bool is_answer = letter[0] != '\0' && strchr("yn\n\033", letter[0]) != NULL;
    const bool is_taken = question->kind == QUESTION_CHOICE || is_answer;
    if (key.code < KEY_CLICK || (!is_taken && key.code != KEY_UNKNOWN)) {
        question->kind = QUESTION_NONE;
        question->on_answer(question->context, is_taken ? letter : "");
    }
    return is_taken;
}

bool question_take_key(life_question *question, life_key key, const life_paste *paste) {
    const bool wants_text = question_wants_text(question);
    if (wants_text) {
        take_typed(question, key, paste);
    }
    return wants_text || (question->kind != QUESTION_NONE && take_choice(question, key));
}

void question_text(const life_question *question, char *text, size_t capacity) {
    const life_completions *list = &question->completions;
    const size_t first = list->chosen < SHOWN_COMPLETIONS ? 0 : list->chosen + 1 - SHOWN_COMPLETIONS;
    size_t length = 0;
    for (size_t i = first; i < list->count && i < first + SHOWN_COMPLETIONS; i++) {
        length += (size_t)snprintf(text + length, capacity - length, "%c %s\n", i == list->chosen ? '>' : ' ',
                                   list->items[i].name);
    }
    snprintf(text + length, capacity - length, "%s%s%s%s", question->prompt, question->answer,
             question_wants_text(question) ? "_" : "",
             is_too_long(question) ? "\nthat is too long; Backspace shortens it, and Esc goes back" : "");
}
