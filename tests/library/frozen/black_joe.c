// Scores the same cards as the 10th hand of Black Joe and as the 11th, which is a bonus hand.
//
//     cc black_joe.c $(pkg-config --cflags --libs parlor) -o black_joe

#include <inttypes.h>
#include <parlor.h>
#include <stdio.h>

enum { CARDS = 4 };

static bool score(uint64_t number, parlor_error **error) {
    int64_t hand[CARDS] = {1, 2, 3, 11};
    double average = 0;
    double distance = 0;
    const bool scored =
        (!parlor_cards_is_bonus_hand(number) ||
         parlor_cards_maybe_double_last(hand, CARDS, hand, CARDS, NULL, error) == PARLOR_OK) &&
        parlor_cards_card_average(hand, CARDS, &average, error) == PARLOR_OK &&
        parlor_cards_distance(hand, CARDS, &distance, error) == PARLOR_OK;
    if (scored) {
        printf("hand %" PRIu64 " averages %g, which is %g from 7\n", number, average, distance);
    }
    return scored;
}

int main(void) {
    parlor_error *error = NULL;
    const bool scored = score(10, &error) && score(11, &error);
    if (!scored) {
        fprintf(stderr, "%s\n", parlor_error_message(error));
    }
    parlor_error_free(error);
    return scored ? 0 : 1;
}
