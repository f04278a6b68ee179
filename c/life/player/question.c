#include "life/player/question.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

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

void question_type(life_game *game) { append(&game->question, game->key.code); }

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
}

void question_erase(life_game *game) {
    char *answer = game->question.answer;
    size_t length = strlen(answer);
    // A character of UTF-8 is one byte, and any after it that look like 10xxxxxx.
    while (length > 0 && (answer[length - 1] & 0xc0) == 0x80) {
        length--;
    }
    answer[length - (length > 0)] = '\0';
}

void question_erase_all(life_game *game) { game->question.answer[0] = '\0'; }

void question_accept(life_game *game) {
    // A copy, since the handler may ask another question.
    life_question question = game->question;
    size_t length = strlen(question.answer);
    const bool may_be_cut = length + 1 == sizeof question.answer;
    while (length > 0 && question.answer[length - 1] == ' ') {
        question.answer[--length] = '\0';
    }
    game_return_to_board(game);
    if (may_be_cut) {
        game_say(game, "that is too long; the most is %d bytes", LONGEST_ANSWER - 2);
    } else if (length > 0) {
        question.on_answer(game, question.answer);
    }
}

void question_choose(life_game *game) {
    const char letter[] = {game->key.code <= UCHAR_MAX ? (char)tolower(game->key.code) : '\0', '\0'};
    game_return_to_board(game);
    game->question.on_answer(game, letter);
}

void question_text(const life_game *game, char *text, size_t capacity) {
    snprintf(text, capacity, "%s%s%s", game->question.prompt, game->question.answer,
             game->overlay == MODE_TEXT ? "_" : "");
}
