#include "mpi/bytes.h"

#include <mpi.h>
#include <string.h>

#include "mpi/ranks.h"

static size_t least(size_t one, size_t other) { return one < other ? one : other; }

bool bytes_send(void *context, const void *bytes, size_t length) {
    const int *receiver = context;
    for (size_t sent = 0; sent < length; sent += LARGEST_PIECE) {
        // A plain MPI_Send may return before it is received, and a thousand ranks could then swamp one.
        MPI_Ssend((const char *)bytes + sent, (int)least(length - sent, LARGEST_PIECE), MPI_BYTE, *receiver,
                  TAG_BYTES, MPI_COMM_WORLD);
    }
    return true;
}

void bytes_send_end(int receiver) { MPI_Send(NULL, 0, MPI_BYTE, receiver, TAG_BYTES, MPI_COMM_WORLD); }

// Waits until there are bytes to take, and returns false if there will be no more.
static bool has_bytes(byte_receiver *receiver) {
    while (receiver->taken == receiver->length && receiver->sender <= receiver->last_sender) {
        MPI_Status status;
        int length = 0;
        MPI_Recv(receiver->piece, LARGEST_PIECE, MPI_BYTE, receiver->sender, TAG_BYTES, MPI_COMM_WORLD,
                 &status);
        MPI_Get_count(&status, MPI_BYTE, &length);
        receiver->length = (size_t)length;
        receiver->taken = 0;
        receiver->sender += length == 0 ? 1 : 0;
    }
    return receiver->taken < receiver->length;
}

bool bytes_receive(void *context, void *buffer, size_t capacity, size_t *length) {
    byte_receiver *receiver = context;
    *length = has_bytes(receiver) ? least(receiver->length - receiver->taken, capacity) : 0;
    memcpy(buffer, receiver->piece + receiver->taken, *length);
    receiver->taken += *length;
    return true;
}

void bytes_discard_rest(byte_receiver *receiver) {
    while (has_bytes(receiver)) {
        receiver->taken = receiver->length;
    }
}

void send_tally(const parlor_tally *tally, int receiver) {
    parlor_error *error = NULL;
    parlor_tally_write(tally, bytes_send, &receiver, &error);
    abort_on_error(error);
    bytes_send_end(receiver);
}

parlor_tally *receive_tally(const parlor_options *settings, int sender) {
    byte_receiver receiver = {.sender = sender, .last_sender = sender};
    parlor_tally *tally = NULL;
    parlor_error *error = NULL;
    if (has_bytes(&receiver)) {
        parlor_tally_read(settings, bytes_receive, &receiver, &tally, &error);
    }
    abort_on_error(error);
    bytes_discard_rest(&receiver);
    return tally;
}
