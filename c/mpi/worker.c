#include "mpi/worker.h"

#include <math.h>
#include <mpi.h>

#include "common/progress.h"
#include "common/signals.h"
#include "life/rules.h"
#include "mpi/bytes.h"
#include "mpi/ranks.h"

// An order is meant to take this long. Each costs the dealer some time, so more ranks need longer ones.
static double seconds_an_order(void) { return 1 + 0.01 * rank_count(); }

parlor_tally *fill_order(const parlor_tally *plan, soup_order order, parlor_progress_fn progress,
                         void *context, uint64_t *wanted) {
    parlor_tally *part = NULL;
    parlor_error *error = NULL;
    const double started = MPI_Wtime();
    parlor_tally_part(plan, order.first, order.count, &part, &error);
    abort_on_error(error);
    if (parlor_tally_run(part, progress, context, &error) == PARLOR_ERROR_CANCELLED) {
        parlor_error_free(error);
    } else {
        report_unless_interrupted(PROGRAM, error);
    }
    // A few soups say little about the rate, so an order is at most eight times the last.
    const double growth = fmin(8, seconds_an_order() / (MPI_Wtime() - started));
    *wanted = (uint64_t)ceil(growth * (double)order.count);
    return part;
}

static soup_order receive_order(void) {
    uint64_t numbers[2] = {0};
    MPI_Recv(numbers, 2, MPI_UINT64_T, ROOT, TAG_ORDER, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    const soup_order order = {.first = numbers[0], .count = numbers[1]};
    return order;
}

static void fill_orders(const parlor_tally *plan) {
    for (soup_order order = receive_order(); order.count > 0; order = receive_order()) {
        uint64_t wanted = 0;
        parlor_tally *part = fill_order(plan, order, until_interrupted, NULL, &wanted);
        MPI_Send(&wanted, 1, MPI_UINT64_T, ROOT, TAG_REQUEST, MPI_COMM_WORLD);
        send_tally(part, ROOT);
        parlor_tally_free(part);
    }
}

void work_for_dealer(const life_options *options) {
    parlor_options *settings = NULL;
    parlor_error *error = NULL;
    files_rules *rules = rules_beside(&options->rule_folders, NULL);
    if (parlor_options_new(&settings, &error) == PARLOR_OK &&
        parlor_options_set_rule_finder(settings, rules != NULL ? files_rules_find : NULL, rules, &error) ==
            PARLOR_OK &&
        parlor_options_set_threads(settings, options->threads, &error) == PARLOR_OK) {
        parlor_options_set_memory(settings, options->memory, &error);
    }
    abort_on_error(error);
    // A rank that is asked to end first hands in what it has.
    signals_catch(SIGNALS_STOP);
    for (parlor_tally *plan = receive_tally(settings, ROOT); plan != NULL;
         plan = receive_tally(settings, ROOT)) {
        fill_orders(plan);
        parlor_tally_free(plan);
    }
    parlor_options_free(settings);
    files_rules_free(rules);
}
