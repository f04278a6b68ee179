#include "life/player/question.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "common/text.h"
#include "life/player/keyboard.h"

enum { SHOWN_COMPLETIONS = 8 };

static void note_change(life_game *game) {
    if (game->overlay == MODE_NAME) {
        completions_find(&game->question.completions, game->question.answer);
    }
}

void question_ask(life_game *game, game_mode mode, answer_handler on_answer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(game->question.prompt, sizeof game->question.prompt, format, arguments);
    va_end(arguments);
    game->question.on_answer = on_answer;
    game->overlay = mode;
    question_erase_all(game);
}

static void append(life_question *question, int byte) {
    const size_t length = strlen(question->answer);
    if (byte >= ' ' && byte <= UCHAR_MAX && byte != KEY_BACKSPACE && (byte != ' ' || length > 0) &&
        length + 1 < sizeof question->answer) {
        question->answer[length] = (char)byte;
        question->answer[length + 1] = '\0';
    }
}

void question_type(life_game *game) {
    for (const char *byte = game->key.text; *byte != '\0'; byte++) {
        append(&game->question, (unsigned char)*byte);
    }
    note_change(game);
}

// Line ends and tabs become spaces, but those at the end are no part of what was meant.
void question_paste(life_game *game) {
    const life_paste *paste = &game->keys.paste;
    size_t length = paste->length;
    while (length > 0 && paste->text[length - 1] != ' ' && isspace((unsigned char)paste->text[length - 1])) {
        length--;
    }
    for (size_t i = 0; i < length; i++) {
        const unsigned char byte = (unsigned char)paste->text[i];
        append(&game->question, isspace(byte) ? ' ' : byte);
    }
    note_change(game);
}

void question_erase(life_game *game) {
    char *answer = game->question.answer;
    size_t length = strlen(answer);
    // A character of UTF-8 is one byte, and any after it that look like 10xxxxxx.
    while (length > 0 && (answer[length - 1] & 0xc0) == 0x80) {
        length--;
    }
    answer[length - (length > 0)] = '\0';
    note_change(game);
}

void question_erase_word(life_game *game) {
    char *answer = game->question.answer;
    size_t length = strlen(answer);
    length -= length > 0;
    while (length > 0 && strchr(" /.-_", answer[length - 1]) == NULL) {
        length--;
    }
    answer[length] = '\0';
    note_change(game);
}

void question_erase_all(life_game *game) {
    game->question.answer[0] = '\0';
    note_change(game);
}

void question_pick(life_game *game) {
    life_completions *list = &game->question.completions;
    if (list->count > 0) {
        list->chosen = (list->chosen + list->count + (size_t)game->key.down) % list->count;
    }
}

void question_complete(life_game *game) {
    completions_apply(&game->question.completions, game->question.answer, LONGEST_ANSWER);
    note_change(game);
}

void question_accept_name(life_game *game) {
    question_complete(game);
    if (!text_ends_with(game->question.answer, "/")) {
        question_accept(game);
    }
}

void question_accept(life_game *game) {
    // A copy, since the handler may ask another question.
    char answer[LONGEST_ANSWER];
    size_t length = (size_t)snprintf(answer, sizeof answer, "%s", game->question.answer);
    const bool may_be_cut = length + 1 == sizeof answer;
    while (length > 0 && answer[length - 1] == ' ') {
        answer[--length] = '\0';
    }
    if (game->overlay == MODE_NUMBER) {
        keyboard_make_digits_latin(answer);
    }
    game_return_to_board(game);
    if (may_be_cut) {
        game_say(game, "that is too long; the most is %d bytes", LONGEST_ANSWER - 2);
    } else if (length > 0) {
        game->question.on_answer(game, answer);
    }
}

void question_choose(life_game *game) {
    const char letter[] = {game->key.code <= UCHAR_MAX ? (char)tolower(game->key.code) : '\0', '\0'};
    game_return_to_board(game);
    game->question.on_answer(game, letter);
}

void question_text(const life_game *game, char *text, size_t capacity) {
    const life_completions *list = &game->question.completions;
    const size_t first = list->chosen < SHOWN_COMPLETIONS ? 0 : list->chosen + 1 - SHOWN_COMPLETIONS;
    size_t length = 0;
    for (size_t i = first; game->overlay == MODE_NAME && i < list->count && i < first + SHOWN_COMPLETIONS;
         i++) {
        length += (size_t)snprintf(text + length, capacity - length, "%c %s\n", i == list->chosen ? '>' : ' ',
                                   list->items[i].name);
    }
    snprintf(text + length, capacity - length, "%s%s%s", game->question.prompt, game->question.answer,
             game->overlay != MODE_CHOICE ? "_" : "");
}
