// Any number of bytes from one rank to another, as the library's callbacks take and give them.
//
// They go in pieces, so that neither side need hold them all. An empty piece marks the end.

#ifndef C_MPI_BYTES_H_
#define C_MPI_BYTES_H_

#include <stdbool.h>
#include <stddef.h>

#include "parlor.h"

enum { LARGEST_PIECE = 1 << 16 };

// A parlor_write_fn whose context is the receiving rank, as an int.
bool bytes_send(void *context, const void *bytes, size_t length);
void bytes_send_end(int receiver);

// Takes all that each of the ranks from `sender` to `last_sender` sends, in that order.
typedef struct {
    int sender;
    int last_sender;
    size_t length;  // Of the piece.
    size_t taken;
    char piece[LARGEST_PIECE];
} byte_receiver;

// A parlor_read_fn whose context is a byte_receiver.
bool bytes_receive(void *context, void *buffer, size_t capacity, size_t *length);

// Throws away whatever is yet to come, since a sender waits until it has been heard.
void bytes_discard_rest(byte_receiver *receiver);

// A whole tally. receive_tally gives NULL if the sender sent only the end.
void send_tally(const parlor_tally *tally, int receiver);
parlor_tally *receive_tally(const parlor_options *settings, int sender);

#endif  // C_MPI_BYTES_H_
