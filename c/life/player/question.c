#include "life/player/question.h"

#include <stdio.h>
#include <string.h>

#include "life/player/saving.h"
#include "life/player/travel.h"

void question_ask(life_game *game, game_focus focus) {
    game->focus = focus;
    game->answer[0] = '\0';
}

void question_quit(life_game *game) {
    const uint64_t revision = parlor_history_revision(game->history);
    if (revision != 0 && revision != game->saved_revision) {
        question_ask(game, FOCUS_QUIT);
    } else {
        game->is_over = true;
    }
}

static void type(char answer[LONGEST_ANSWER], int code) {
    size_t length = strlen(answer);
    if (code == KEY_BACKSPACE) {
        // A character of UTF-8 is one byte, and any after it that look like 10xxxxxx.
        while (length > 0 && (answer[length - 1] & 0xc0) == 0x80) {
            length--;
        }
        length -= length > 0;
    } else if (code == KEY_CTRL_U) {
        length = 0;
    } else if (code >= ' ' && code <= UCHAR_MAX && length + 1 < LONGEST_ANSWER &&
               (code != ' ' || length > 0)) {
        answer[length++] = (char)code;
    }
    answer[length] = '\0';
}

static void accept(life_game *game, game_focus question) {
    for (size_t length = strlen(game->answer); length > 0 && game->answer[length - 1] == ' '; length--) {
        game->answer[length - 1] = '\0';
    }
    if (game->answer[0] != '\0' && question == FOCUS_GENERATION) {
        travel_to(game, game->answer);
    } else if (game->answer[0] != '\0') {
        saving_choose(game, game->answer);
    }
}

void question_key(life_game *game, life_key key) {
    const game_focus question = game->focus;
    const bool is_yes = key.code == 'y' || key.code == 'Y';
    game->focus = FOCUS_BOARD;
    if (question == FOCUS_QUIT && key.code == 's') {
        question_ask(game, FOCUS_FILE_NAME);
    } else if (question == FOCUS_QUIT) {
        game->is_over = is_yes;
    } else if (question == FOCUS_OVERWRITE && is_yes) {
        saving_write(game);
    } else if (question == FOCUS_OVERWRITE) {
        game_say(game, "not saved");
    } else if (key.code == KEY_ENTER) {
        accept(game, question);
    } else if (key.code != KEY_ESCAPE) {
        type(game->answer, key.code);
        game->focus = question;
    }
}

void question_text(const life_game *game, char *text, size_t capacity) {
    if (game->focus == FOCUS_GENERATION) {
        snprintf(text, capacity, "go to generation (N or 2^K): %s_", game->answer);
    } else if (game->focus == FOCUS_FILE_NAME) {
        snprintf(text, capacity, "save as (.rle, .mc, .cells): %s_", game->answer);
    } else if (game->focus == FOCUS_OVERWRITE) {
        snprintf(text, capacity, "%s exists; overwrite it? (y/n)", game->path);
    } else {
        snprintf(text, capacity, "quit with unsaved edits? (y/n, or s to save)");
    }
}
