#include "mpi/dealer.h"

#include <mpi.h>
#include <time.h>

#include "mpi/bytes.h"
#include "mpi/ranks.h"
#include "mpi/worker.h"

typedef struct {
    const parlor_options *settings;
    parlor_tally *tally;
    uint64_t next;     // No soup before this number is yet to be dealt.
    uint64_t undealt;  // How many are.
    int busy;          // The workers that have an order.
    bool is_stopping;
    parlor_progress_fn progress;
    void *context;
} soup_dealer;

// Orders get smaller towards the end, so that the ranks finish together.
static soup_order next_order(soup_dealer *dealer, uint64_t wanted) {
    soup_order order = {0};
    if (!dealer->is_stopping && dealer->undealt > 0) {
        const uint64_t share = dealer->undealt / (2 * (uint64_t)rank_count()) + SMALLEST_ORDER;
        const uint64_t most = wanted < share ? wanted : share;
        parlor_tally_next_soups(dealer->tally, dealer->next, &order.first, &order.count, NULL);
        order.count = order.count < most ? order.count : most;
        dealer->next = order.first + order.count;
        dealer->undealt -= order.count;
    }
    return order;
}

static void send_order(soup_dealer *dealer, int worker, uint64_t wanted) {
    const soup_order order = next_order(dealer, wanted);
    MPI_Send((uint64_t[]){order.first, order.count}, 2, MPI_UINT64_T, worker, TAG_ORDER, MPI_COMM_WORLD);
    dealer->busy += order.count > 0 ? 1 : 0;
}

// Takes `part`. If it is unfinished, its rank has had a signal or a fault, and they all stop.
static void add_part(soup_dealer *dealer, parlor_tally *part) {
    parlor_error *error = NULL;
    dealer->is_stopping = dealer->is_stopping || parlor_tally_soups_left(part) > 0;
    parlor_tally_merge(dealer->tally, part, &error);
    abort_on_error(error);
    parlor_tally_free(part);
}

// A parlor_progress_fn. It answers every worker that is waiting, and waits for none.
static bool attend(void *context, double done) {
    soup_dealer *dealer = context;
    int has_request = true;
    while (has_request) {
        MPI_Status status;
        MPI_Iprobe(MPI_ANY_SOURCE, TAG_REQUEST, MPI_COMM_WORLD, &has_request, &status);
        if (has_request) {
            uint64_t wanted = 0;
            MPI_Recv(&wanted, 1, MPI_UINT64_T, status.MPI_SOURCE, TAG_REQUEST, MPI_COMM_WORLD,
                     MPI_STATUS_IGNORE);
            add_part(dealer, receive_tally(dealer->settings, status.MPI_SOURCE));
            dealer->busy--;
            send_order(dealer, status.MPI_SOURCE, wanted);
        }
        dealer->is_stopping = !dealer->progress(dealer->context, done) || dealer->is_stopping;
    }
    return !dealer->is_stopping;
}

static void start_workers(soup_dealer *dealer) {
    parlor_tally *empty = NULL;
    parlor_error *error = NULL;
    parlor_tally_part(dealer->tally, 0, 1, &empty, &error);
    abort_on_error(error);
    for (int worker = ROOT + 1; worker < rank_count(); worker++) {
        send_tally(empty, worker);
        send_order(dealer, worker, SMALLEST_ORDER);
    }
    parlor_tally_free(empty);
}

void deal_soups(const parlor_options *settings, parlor_tally *tally, parlor_progress_fn progress,
                void *context) {
    soup_dealer dealer = {.settings = settings,
                          .tally = tally,
                          .undealt = parlor_tally_soups_left(tally),
                          .progress = progress,
                          .context = context};
    start_workers(&dealer);
    uint64_t wanted = SMALLEST_ORDER;
    for (soup_order order = next_order(&dealer, wanted); order.count > 0;
         order = next_order(&dealer, wanted)) {
        add_part(&dealer, fill_order(tally, order, attend, &dealer, &wanted));
        attend(&dealer, 0);
    }
    while (dealer.busy > 0) {
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
        attend(&dealer, 1);
    }
}

void dismiss_workers(void) {
    for (int worker = ROOT + 1; worker < rank_count(); worker++) {
        bytes_send_end(worker);
    }
}
