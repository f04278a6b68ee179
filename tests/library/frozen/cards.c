// The seven card functions, and an evening of Black Joe.

#include <string.h>

#include "check.h"
#include "parlor.h"

// An array and its count, as two arguments.
#define LIST(...) (const int64_t[]){__VA_ARGS__}, sizeof((int64_t[]){__VA_ARGS__}) / sizeof(int64_t)

static bool same(const int64_t *found, size_t found_count, const int64_t *expected, size_t count) {
    return found_count == count && memcmp(found, expected, count * sizeof *found) == 0;
}

static void rounds_are_listed_joined_and_searched(void) {
    int64_t rounds[5] = {0};
    size_t count = 0;
    bool found[] = {false, true};
    REQUIRE(parlor_cards_rounds(INT64_MAX - 1, rounds, NULL) == PARLOR_ERROR_OVERFLOW);
    OK(parlor_cards_rounds(27, rounds, NULL));
    REQUIRE(parlor_cards_concat_rounds(LIST(35, 36), rounds, 3, rounds, 4, &count, NULL) ==
            PARLOR_ERROR_BUFFER);
    REQUIRE(count == 5 && same(rounds, 3, LIST(27, 28, 29)));
    OK(parlor_cards_concat_rounds(LIST(35, 36), rounds, 3, rounds, 5, &count, NULL));
    REQUIRE(same(rounds, count, LIST(35, 36, 27, 28, 29)));
    OK(parlor_cards_contains_round(rounds, count, 29, &found[0], NULL));
    OK(parlor_cards_contains_round(NULL, 0, 29, &found[1], NULL));
    REQUIRE(found[0] && !found[1]);
}

static void means_are_exact(void) {
    const int64_t big = INT64_C(1) << 60;
    char text[PARLOR_CARDS_AVERAGE_SIZE];
    double value = 0;
    bool held[] = {false, true, false, true};
    OK(parlor_cards_card_average(LIST(INT64_MAX, INT64_MAX, -INT64_MAX, -INT64_MAX, 7), &value, NULL));
    OK(parlor_cards_format_average(value, text, sizeof text, NULL, NULL));
    REQUIRE(strcmp(text, "1.4") == 0);
    OK(parlor_cards_distance(LIST(1, 2, 3, 11), &value, NULL));
    REQUIRE(value == 2.75);
    OK(parlor_cards_approx_average(LIST(2, 3, 4, 8, 8), &held[0], NULL));
    OK(parlor_cards_approx_average(LIST(big, big, big + 1), &held[1], NULL));
    OK(parlor_cards_average_even_odd(LIST(5, 6, 7), &held[2], NULL));
    OK(parlor_cards_average_even_odd(LIST(big, big + 1), &held[3], NULL));
    REQUIRE(held[0] && !held[1] && held[2] && !held[3]);
}

static void each_fault_has_its_own_status(void) {
    double value = 0;
    bool held = false;
    size_t count = 1;
    REQUIRE(parlor_cards_card_average(NULL, 0, &value, NULL) == PARLOR_ERROR_EMPTY_HAND);
    REQUIRE(parlor_cards_distance(NULL, 0, &value, NULL) == PARLOR_ERROR_EMPTY_HAND);
    REQUIRE(parlor_cards_approx_average(NULL, 0, &held, NULL) == PARLOR_ERROR_EMPTY_HAND);
    REQUIRE(parlor_cards_average_even_odd(NULL, 0, &held, NULL) == PARLOR_ERROR_EMPTY_HAND);
    REQUIRE(parlor_cards_average_even_odd(LIST(7), &held, NULL) == PARLOR_ERROR_SINGLE_CARD);
    REQUIRE(parlor_cards_parse("9223372036854775808", 19, NULL, 0, &count, NULL) == PARLOR_ERROR_OVERFLOW);
    REQUIRE(parlor_cards_parse("5 joker", 7, NULL, 0, &count, NULL) == PARLOR_ERROR_INPUT);
    OK(parlor_cards_maybe_double_last(NULL, 0, NULL, 0, &count, NULL));
    REQUIRE(count == 0);
}

static void a_typed_hand_doubles_its_last_jack_in_place(void) {
    const char *typed = "[j, ۹, J]";
    int64_t hand[3];
    size_t count = 0;
    OK(parlor_cards_parse(typed, strlen(typed), hand, 3, &count, NULL));
    OK(parlor_cards_maybe_double_last(hand, count, hand, 3, &count, NULL));
    REQUIRE(same(hand, count, LIST(11, 9, 22)));
    REQUIRE(parlor_cards_is_bonus_hand(11) && parlor_cards_is_bonus_hand(22));
    REQUIRE(!parlor_cards_is_bonus_hand(0) && !parlor_cards_is_bonus_hand(12));
}

static void an_evening_has_hands_notes_and_a_best(void) {
    const char *file = "hand;cards\r\n10;A 2 3 J\r\n11;A 2 3 J\r\n12;6 8\r\n";
    parlor_evening *evening = NULL;
    const int64_t *cards = NULL;
    uint64_t number = 0;
    size_t count = 0;
    size_t best[3];
    char notes[200];
    OK(parlor_evening_load(file, strlen(file), &evening, NULL));
    REQUIRE(parlor_evening_count(evening) == 3);
    OK(parlor_evening_hand(evening, 1, &number, &cards, &count, NULL));
    REQUIRE(number == 11 && same(cards, count, LIST(1, 2, 3, 22)));
    REQUIRE(parlor_evening_hand(evening, 3, &number, &cards, &count, NULL) == PARLOR_ERROR_ARGUMENT);
    OK(parlor_evening_best(evening, best, 3, &count, NULL));
    REQUIRE(count == 2 && best[0] == 1 && best[1] == 2);
    OK(parlor_evening_notes(evening, notes, sizeof notes, NULL, NULL));
    REQUIRE(strstr(notes, "line 2: this is hand 10") == notes);
    parlor_evening_free(evening);
}

static bool count_calls_and_fail(void *context, const void *bytes, size_t length) {
    (void)bytes, (void)length;
    ++*(int *)context;
    return false;
}

static void a_failed_write_is_not_tried_again(void) {
    const char *const formats[] = {"text", "csv", "json"};
    parlor_evening *evening = NULL;
    OK(parlor_evening_load_typed("Sara: 5 6 7\n", 12, &evening, NULL));
    for (int i = 0; i < 3; i++) {
        int calls = 0;
        REQUIRE(parlor_evening_write(evening, formats[i], true, count_calls_and_fail, &calls, NULL) ==
                PARLOR_ERROR_IO);
        REQUIRE(calls == 1);
    }
    parlor_evening_free(evening);
}

int main(void) {
    a_failed_write_is_not_tried_again();
    rounds_are_listed_joined_and_searched();
    means_are_exact();
    each_fault_has_its_own_status();
    a_typed_hand_doubles_its_last_jack_in_place();
    an_evening_has_hands_notes_and_a_best();
    return 0;
}
