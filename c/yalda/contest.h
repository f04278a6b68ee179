// An organiser's two jobs: a message for each name on a roster, and the results of everybody's answers.
// Both return false after a message.

#ifndef C_YALDA_CONTEST_H_
#define C_YALDA_CONTEST_H_

#include "parlor.h"
#include "yalda/command.h"

// Prints each file's path as it is written. `verse_name` is for messages.
bool write_messages(const yalda_command *command, const parlor_yalda_text *verse, const char *verse_name);

bool judge(const yalda_command *command);

#endif  // C_YALDA_CONTEST_H_
