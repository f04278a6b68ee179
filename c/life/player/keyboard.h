// Russian and Persian keyboards: which Latin key lies where theirs do.

#ifndef C_LIFE_PLAYER_KEYBOARD_H_
#define C_LIFE_PLAYER_KEYBOARD_H_

enum { NO_LATIN_KEY = -1 };

// For the character that `text` starts with. ASCII stands for itself.
int keyboard_latin_key(const char *text);

// Replaces Persian and Arabic digits.
void keyboard_make_digits_latin(char *text);

#endif  // C_LIFE_PLAYER_KEYBOARD_H_
