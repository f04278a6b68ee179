// Yalda contests with chosen columns, short messages, a roster for the results, and exact judging.

#include <string.h>

#include "check.h"
#include "parlor.h"

typedef struct {
    char bytes[4096];
    size_t length;
} written;

static bool append(void *context, const void *bytes, size_t length) {
    written *text = context;
    REQUIRE(text->length + length < sizeof text->bytes);
    memcpy(text->bytes + text->length, bytes, length);
    text->length += length;
    return true;
}

static parlor_yalda_text *text_of(const char *utf8) {
    parlor_yalda_text *text = NULL;
    OK(parlor_yalda_text_from_utf8(utf8, strlen(utf8), &text, NULL));
    return text;
}

static void a_short_message_decodes_with_its_log(const parlor_yalda_text *verse) {
    const char *roster = "Sara,Rasht\nAli,Yazd\n";
    parlor_yalda_contest *contest = NULL;
    parlor_yalda_log *log = NULL;
    parlor_yalda_text *decoded = NULL;
    parlor_error *difference = NULL;
    written files[2] = {0};
    OK(parlor_yalda_contest_new_with(verse, NULL, 0, 5, roster, strlen(roster), "1", "en", true, &contest,
                                     NULL));
    REQUIRE(strstr(parlor_error_message(parlor_yalda_contest_note(contest, 0)), "2 people from column 1"));
    REQUIRE(strcmp(parlor_yalda_contest_file_name(contest, 3), "Ali.log") == 0);
    OK(parlor_yalda_contest_write(contest, 2, append, &files[0], NULL));
    OK(parlor_yalda_contest_write(contest, 3, append, &files[1], NULL));
    parlor_yalda_text *message = text_of(files[0].bytes);
    OK(parlor_yalda_log_load(files[1].bytes, files[1].length, false, &log, NULL));
    OK(parlor_yalda_decode(message, log, &decoded, NULL, NULL));
    OK(parlor_yalda_compare_exact(verse, decoded, &difference, NULL));
    REQUIRE(difference == NULL);
    parlor_yalda_text_free(decoded);
    parlor_yalda_text_free(message);
    parlor_yalda_log_free(log);
    parlor_yalda_contest_free(contest);
}

static void exact_results_list_who_did_not_answer(const parlor_yalda_text *verse) {
    const char *sheet = "شب یلدا.,Sara,9:00\nشب یلدا,Ali,9:05\n";
    parlor_yalda_results *results = NULL;
    written table = {0};
    OK(parlor_yalda_results_new_exact(verse, &results, NULL));
    OK(parlor_yalda_results_set_roster(results, "Sara\nAli\nMina", 13, NULL, NULL));
    OK(parlor_yalda_results_add_table(results, sheet, strlen(sheet), "2", "1", NULL, NULL));
    REQUIRE(strstr(parlor_error_message(parlor_yalda_results_note(results, 0)), "times in column 3"));
    REQUIRE(parlor_yalda_results_note(results, 1) == NULL);
    OK(parlor_yalda_results_write(results, "text", append, &table, NULL));
    REQUIRE(strstr(table.bytes, "1 of 2 correct\nwinner: Ali\ndid not answer: Mina\n"));
    parlor_yalda_results_free(results);
}

int main(void) {
    parlor_yalda_text *verse = text_of("شب یلدا");
    written message = {0};
    OK(parlor_yalda_message_write_in(verse, NULL, 0, 1, "en", append, &message, NULL));
    REQUIRE(strstr(message.bytes, "To find the verse"));
    a_short_message_decodes_with_its_log(verse);
    exact_results_list_who_did_not_answer(verse);
    parlor_yalda_text_free(verse);
    return 0;
}
