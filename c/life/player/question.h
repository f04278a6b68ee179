// A question at the foot of the screen, which takes a line of text or one key.

#ifndef C_LIFE_PLAYER_QUESTION_H_
#define C_LIFE_PLAYER_QUESTION_H_

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>

#include "life/player/completion.h"
#include "life/player/keys.h"

typedef enum {
    QUESTION_NONE,
    // These take a line. Its handler is not called if the line is empty,
    QUESTION_TEXT,
    QUESTION_NUMBER,  // Persian digits are read as Latin ones.
    QUESTION_NAME,    // Files and objects are offered.
    QUESTION_EDIT,    // but for this one, where that erases something.
    // These take a key. Their handler gets a letter in lower case, or "".
    QUESTION_CHOICE,
    QUESTION_OFFER,  // Nobody asked for it, so a key that does not answer it acts as usual.
} question_kind;

enum { LONGEST_ANSWER = 1024 };

typedef void (*answer_handler)(void *context, const char *answer);

typedef struct {
    question_kind kind;
    char prompt[PATH_MAX + LONGEST_ANSWER];
    char answer[LONGEST_ANSWER];  // What has been typed.
    answer_handler on_answer;
    void *context;
    life_completions completions;
} life_question;

// The prompt is made as by printf.
void question_ask(life_question *question, question_kind kind, answer_handler on_answer, void *context,
                  const char *format, ...);

bool question_wants_text(const life_question *question);

// Edits the answer, or gives it to its handler. Returns false if the key is for something else.
bool question_take_key(life_question *question, life_key key, const life_paste *paste);

// Any completions, the question, and the answer so far. `capacity` is at least the size of a life_question.
void question_text(const life_question *question, char *text, size_t capacity);

#endif  // C_LIFE_PLAYER_QUESTION_H_
