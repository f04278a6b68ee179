#include "mpi/finding.h"

#include <errno.h>
#include <mpi.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "common/progress.h"
#include "common/report.h"
#include "common/signals.h"
#include "mpi/bytes.h"
#include "mpi/ranks.h"
#include "search/run.h"
#include "search/start.h"

typedef struct {
    const parlor_options *settings;
    bool *is_busy;  // For each rank.
    bool has_dismissed;
    double started;
} part_dealer;

bool is_finding(int argc, char *const *argv) {
    return argc > 2 && strcmp(argv[1], "search") == 0 &&
           (is_search_goal(argv[2]) || access(argv[1], F_OK) != 0);
}

static void send_search(const parlor_search *search, int receiver) {
    parlor_error *error = NULL;
    parlor_search_write(search, "json", bytes_send, &receiver, &error);
    abort_on_error(error);
    bytes_send_end(receiver);
}

static parlor_search *receive_search(const parlor_options *settings, int sender) {
    byte_receiver receiver = {.sender = sender, .last_sender = sender};
    parlor_search *search = NULL;
    parlor_error *error = NULL;
    parlor_search_read(settings, NULL, bytes_receive, &receiver, &search, &error);
    abort_on_error(error);
    bytes_discard_rest(&receiver);
    return search;
}

static bool has_message(int sender, int tag) {
    int has_come = 0;
    MPI_Iprobe(sender, tag, MPI_COMM_WORLD, &has_come, MPI_STATUS_IGNORE);
    return has_come != 0;
}

// A part forgets what it has learnt when it is handed in, so the turns grow with the search.
static void lend(part_dealer *dealer, parlor_search *search, int rank) {
    const double seconds = 0.2 + 0.25 * (seconds_now() - dealer->started);
    parlor_search *part = NULL;
    parlor_error *error = NULL;
    parlor_search_split(search, (size_t)rank_count(), &part, &error);
    abort_on_error(error);
    MPI_Send(&seconds, 1, MPI_DOUBLE, rank, TAG_ORDER, MPI_COMM_WORLD);
    send_search(part, rank);
    parlor_search_free(part);
    dealer->is_busy[rank] = true;
}

static void take_back(part_dealer *dealer, parlor_search *search, int rank) {
    parlor_error *error = NULL;
    parlor_search *part = receive_search(dealer->settings, rank);
    parlor_search_merge(search, part, &error);
    abort_on_error(error);
    parlor_search_free(part);
    dealer->is_busy[rank] = false;
}

// A rank that has just handed in waits a turn, so that there may be something new to lend it.
static void attend(void *context, parlor_search *search) {
    part_dealer *dealer = context;
    for (int rank = 1; rank < rank_count(); rank++) {
        if (!dealer->is_busy[rank]) {
            lend(dealer, search, rank);
        } else if (has_message(rank, TAG_BYTES)) {
            take_back(dealer, search, rank);
        }
    }
}

static void dismiss(void) {
    const double none = 0;
    for (int rank = 1; rank < rank_count(); rank++) {
        MPI_Send(&none, 1, MPI_DOUBLE, rank, TAG_ORDER, MPI_COMM_WORLD);
    }
}

static void recall(void *context, parlor_search *search) {
    part_dealer *dealer = context;
    dismiss();
    dealer->has_dismissed = true;
    for (int rank = 1; rank < rank_count(); rank++) {
        if (dealer->is_busy[rank]) {
            take_back(dealer, search, rank);
        }
    }
}

static int deal(const search_options *options, const parlor_options *settings) {
    part_dealer dealer = {.settings = settings,
                          .is_busy = calloc((size_t)rank_count(), sizeof(bool)),
                          .started = seconds_now()};
    const search_helpers helpers = {attend, recall, &dealer};
    if (dealer.is_busy == NULL) {
        report(SEARCH_PROGRAM, NULL, strerror(ENOMEM));
    }
    const int status = dealer.is_busy != NULL ? search_run(options, &helpers) : EXIT_ERROR;
    if (!dealer.has_dismissed) {
        dismiss();
    }
    free(dealer.is_busy);
    return status;
}

// A parlor_progress_fn whose context is the time at which to stop.
static bool is_turn_going(void *context, double done) {
    (void)done;
    const double *end = context;
    return seconds_now() < *end && !has_message(ROOT, TAG_ORDER);
}

static double receive_turn(void) {
    // MPI_Recv alone would keep a core busy.
    while (!has_message(ROOT, TAG_ORDER)) {
        nanosleep(&(struct timespec){.tv_nsec = 500000}, NULL);
    }
    double seconds = 0;
    MPI_Recv(&seconds, 1, MPI_DOUBLE, ROOT, TAG_ORDER, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    return seconds;
}

static void run_part(parlor_search *part, double seconds) {
    double end = seconds_now() + seconds;
    parlor_universe *solution = NULL;
    do {
        parlor_error *error = NULL;
        parlor_universe_free(solution);
        if (parlor_search_next(part, is_turn_going, &end, &solution, &error) == PARLOR_ERROR_CANCELLED) {
            parlor_error_free(error);
        } else {
            abort_on_error(error);
        }
    } while (solution != NULL && is_turn_going(&end, 0));
    parlor_universe_free(solution);
}

static void work(const parlor_options *settings) {
    // Rank 0 gets the same signal, and calls the parts in.
    signals_catch(SIGNALS_STOP);
    for (double seconds = receive_turn(); seconds > 0; seconds = receive_turn()) {
        parlor_search *part = receive_search(settings, ROOT);
        run_part(part, seconds);
        send_search(part, ROOT);
        parlor_search_free(part);
    }
}

int find_together(int argc, char **argv) {
    search_options options;
    const muted_streams muted = mute_other_ranks();
    const bool sound = search_options_parse(&options, argc, argv);
    const size_t share = memory_for_one_rank();
    options.threads = options.threads != 0 ? options.threads : 1;
    options.memory = options.memory != 0 ? options.memory : share;
    parlor_options *settings = sound && !options.line.is_answered ? search_settings(&options) : NULL;
    unmute(muted);
    int status = sound && options.line.is_answered ? EXIT_OK : EXIT_ERROR;
    if (settings != NULL && is_root()) {
        status = deal(&options, settings);
    } else if (settings != NULL) {
        work(settings);
    }
    parlor_options_free(settings);
    return status;
}
