// Yalda puzzles made, decoded and judged, in UTF-8 and in wchar_t.

#include <string.h>
#include <wchar.h>

#include "check.h"
#include "parlor.h"

static const char SECOND_LOG[] = "1 5 4 6 3 2 0\n6 5 1 3 2 0 4\n0 2 3 5 4 6 1\n0 6 3 2 4 5 1\n6 2 3 1 5 4 0";

static parlor_yalda_text *text_of(const char *utf8) {
    parlor_yalda_text *text = NULL;
    OK(parlor_yalda_text_from_utf8(utf8, strlen(utf8), &text, NULL));
    return text;
}

static parlor_yalda_log *log_of(const char *lines, bool keep_steps) {
    parlor_yalda_log *log = NULL;
    OK(parlor_yalda_log_load(lines, strlen(lines), keep_steps, &log, NULL));
    return log;
}

static bool is(const parlor_yalda_text *text, const char *utf8, const wchar_t *wide) {
    char bytes[64];
    wchar_t points[64];
    size_t byte_count = 0;
    size_t point_count = 0;
    OK(parlor_yalda_text_to_utf8(text, bytes, sizeof bytes, &byte_count, NULL));
    OK(parlor_yalda_text_to_wide(text, points, 64, &point_count, NULL));
    return byte_count == strlen(utf8) + 1 && strcmp(bytes, utf8) == 0 && point_count == wcslen(wide) + 1 &&
           wcscmp(points, wide) == 0;
}

// Whether the error is in the input at this place, for this cause. Frees it.
static bool blames(parlor_status status, parlor_error **error, uint64_t line, uint64_t column,
                   const char *cause) {
    const bool right = status == PARLOR_ERROR_INPUT && parlor_error_line(*error) == line &&
                       parlor_error_column(*error) == column && strstr(parlor_error_message(*error), cause);
    parlor_error_free(*error);
    *error = NULL;
    return right;
}

static void both_encodings_decode_by_code_point(void) {
    parlor_yalda_log *log = log_of("3 0 2 1 5 4\n0 4 2 3 5 1", false);
    parlor_yalda_text *texts[] = {text_of("🍉\u200cيهک\u0653"), NULL};
    OK(parlor_yalda_text_from_wide(L"🍉\u200cيهک\u0653 and no more", 6, &texts[1], NULL));
    for (int i = 0; i < 2; i++) {
        parlor_yalda_text *verse = NULL;
        const char *note = "";
        char shown[64];
        OK(parlor_yalda_decode(texts[i], log, &verse, &note, NULL));
        REQUIRE(note == NULL && is(verse, "\u0653هي🍉ک\u200c", L"\u0653هي🍉ک\u200c"));
        OK(parlor_yalda_text_to_visible(verse, shown, sizeof shown, NULL, NULL));
        REQUIRE(strcmp(shown, "<U+0653>هي🍉ک<U+200C>") == 0);
        parlor_yalda_text_free(verse);
        parlor_yalda_text_free(texts[i]);
    }
    parlor_yalda_log_free(log);
}

static void lengths_are_explicit_and_nothing_is_cut(void) {
    parlor_yalda_text *text = NULL;
    wchar_t wide[4] = L"xxx";
    size_t needed = 0;
    OK(parlor_yalda_text_from_utf8("a\0\n", 3, &text, NULL));
    REQUIRE(parlor_yalda_text_to_wide(text, wide, 3, &needed, NULL) == PARLOR_ERROR_BUFFER);
    REQUIRE(needed == 4 && wide[0] == L'x');
    OK(parlor_yalda_text_to_wide(text, wide, 4, NULL, NULL));
    REQUIRE(wmemcmp(wide, L"a\0\n", 4) == 0);
    parlor_yalda_text_free(text);
    OK(parlor_yalda_text_load("\xff\xfe\x34\x06 \0\r\0\n\0", 10, &text, NULL));
    REQUIRE(is(text, "ش ", L"ش "));
    parlor_yalda_text_free(text);
}

static void faults_have_their_place(void) {
    parlor_yalda_text *text = NULL;
    parlor_yalda_log *log = NULL;
    parlor_error *error = NULL;
    REQUIRE(blames(parlor_yalda_text_from_utf8("شب\xd8", 5, &text, &error), &error, 1, 3, "not valid UTF-8"));
    REQUIRE(blames(parlor_yalda_text_from_wide(L"a\n\xd800", 3, &text, &error), &error, 2, 1, "surrogate"));
    REQUIRE(
        blames(parlor_yalda_text_from_wide(L"a\x110000", 2, &text, &error), &error, 1, 2, "past U+10FFFF"));
    REQUIRE(blames(parlor_yalda_log_load("1 0 2\n0 0 1", 11, false, &log, &error), &error, 2, 3, "repeated"));
    REQUIRE(text == NULL && log == NULL);

    parlor_yalda_text *verse = NULL;
    text = text_of("دبایلش");
    log = log_of(SECOND_LOG, false);
    REQUIRE(blames(parlor_yalda_decode(text, log, &verse, NULL, &error), &error, 0, 0, "6 characters"));
    REQUIRE(verse == NULL);
    parlor_yalda_text_free(text);
    parlor_yalda_log_free(log);
}

// Checks the contest's published steps, and cancels after the round in `context`.
static bool check_step(void *context, uint64_t round, const uint32_t *indices, size_t length,
                       const parlor_yalda_text *text) {
    static const char *const UTF8[] = {"شب یلدا", "بدلای ش", "ش دالبی", "شدابلی ", "ش بالید"};
    static const wchar_t *const WIDE[] = {L"شب یلدا", L"بدلای ش", L"ش دالبی", L"شدابلی ", L"ش بالید"};
    uint64_t *next_and_last = context;
    REQUIRE(round == next_and_last[0]-- && length == 7 && is(text, UTF8[round - 1], WIDE[round - 1]));
    REQUIRE(indices[1] == (uint32_t)(SECOND_LOG[14 * (round - 1) + 2] - '0'));
    return round != next_and_last[1];
}

static void steps_come_last_first_and_can_be_cancelled(void) {
    parlor_yalda_text *text = text_of("دبا یلش");
    parlor_yalda_log *kept = log_of(SECOND_LOG, true);
    parlor_yalda_log *composed = log_of(SECOND_LOG, false);
    uint64_t whole[] = {5, 0};
    uint64_t cut[] = {5, 4};
    OK(parlor_yalda_steps(text, kept, check_step, whole, NULL));
    REQUIRE(parlor_yalda_steps(text, kept, check_step, cut, NULL) == PARLOR_ERROR_CANCELLED);
    REQUIRE(whole[0] == 0 && cut[0] == 3);
    REQUIRE(parlor_yalda_steps(text, composed, check_step, cut, NULL) == PARLOR_ERROR_ARGUMENT);
    parlor_yalda_log_free(composed);
    parlor_yalda_log_free(kept);
    parlor_yalda_text_free(text);
}

static bool write_file(void *context, const void *bytes, size_t length) {
    return context != NULL && fwrite(bytes, 1, length, context) == length;
}

static bool read_one_byte(void *context, void *buffer, size_t capacity, size_t *length) {
    *length = context != NULL && capacity > 0 ? fread(buffer, 1, 1, context) : 0;
    return context != NULL;
}

static void a_streamed_puzzle_decodes_to_a_correct_answer(void) {
    parlor_yalda_text *verse = text_of("شب یلدا *** کی");
    parlor_yalda_text *attempt = text_of("شب\u200cيلدا كي");
    parlor_yalda_text *puzzle = NULL;
    parlor_yalda_text *decoded = NULL;
    parlor_yalda_log *log = NULL;
    bool correct[] = {false, true};
    FILE *file = tmpfile();
    REQUIRE(file != NULL);
    REQUIRE(parlor_yalda_scramble(verse, "Sara", 4, 0, write_file, NULL, &puzzle, NULL) == PARLOR_ERROR_IO);
    REQUIRE(parlor_yalda_log_read(read_one_byte, NULL, false, &log, NULL) == PARLOR_ERROR_IO);
    OK(parlor_yalda_scramble(verse, "Sara", 4, 0, write_file, file, &puzzle, NULL));
    rewind(file);
    OK(parlor_yalda_log_read(read_one_byte, file, false, &log, NULL));
    OK(parlor_yalda_decode(puzzle, log, &decoded, NULL, NULL));
    REQUIRE(is(decoded, "شب یلدا *** کی", L"شب یلدا *** کی"));
    OK(parlor_yalda_check(verse, attempt, &correct[0], NULL));
    OK(parlor_yalda_check(verse, puzzle, &correct[1], NULL));
    REQUIRE(correct[0] && !correct[1]);
    fclose(file);
    parlor_yalda_log_free(log);
    parlor_yalda_text_free(decoded);
    parlor_yalda_text_free(puzzle);
    parlor_yalda_text_free(attempt);
    parlor_yalda_text_free(verse);
}

static void a_contest_runs_from_its_roster_to_its_results(void) {
    parlor_yalda_text *verse = text_of("شب یلدا");
    parlor_yalda_contest *contest = NULL;
    parlor_yalda_results *results = NULL;
    parlor_yalda_text *puzzle = NULL;
    parlor_yalda_text *decoded = NULL;
    parlor_yalda_log *log = NULL;
    char table[128] = "";
    FILE *files[] = {tmpfile(), tmpfile()};
    OK(parlor_yalda_contest_new(verse, NULL, 0, 0, "Sara\nAli/B", 10, &contest, NULL));
    REQUIRE(strcmp(parlor_yalda_contest_file_name(contest, 1), "Ali_B.txt") == 0);
    REQUIRE(parlor_yalda_contest_file_name(contest, 2) == NULL);
    OK(parlor_yalda_contest_write(contest, 1, write_file, files[0], NULL));
    rewind(files[0]);
    OK(parlor_yalda_message_read(read_one_byte, files[0], false, &log, &puzzle, NULL, NULL));
    OK(parlor_yalda_decode(puzzle, log, &decoded, NULL, NULL));
    REQUIRE(is(decoded, "شب یلدا", L"شب یلدا"));
    OK(parlor_yalda_results_new(verse, true, &results, NULL));
    REQUIRE(parlor_yalda_results_add(results, NULL, "Sara,a\n,b", 9, NULL) == PARLOR_ERROR_INPUT);
    OK(parlor_yalda_results_add(results, "Ali", "شب یلدا!", strlen("شب یلدا!"), NULL));
    OK(parlor_yalda_results_write(results, "csv", write_file, files[1], NULL));
    rewind(files[1]);
    REQUIRE(fread(table, 1, sizeof table - 1, files[1]) > 0);
    REQUIRE(strcmp(table, "name,result,reason,answer\nAli,correct,,شب یلدا!\n") == 0);
    fclose(files[0]);
    fclose(files[1]);
    parlor_yalda_results_free(results);
    parlor_yalda_contest_free(contest);
    parlor_yalda_log_free(log);
    parlor_yalda_text_free(decoded);
    parlor_yalda_text_free(puzzle);
    parlor_yalda_text_free(verse);
}

int main(void) {
    a_contest_runs_from_its_roster_to_its_results();
    both_encodings_decode_by_code_point();
    lengths_are_explicit_and_nothing_is_cut();
    faults_have_their_place();
    steps_come_last_first_and_can_be_cancelled();
    a_streamed_puzzle_decodes_to_a_correct_answer();
    return 0;
}
