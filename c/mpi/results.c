#include "mpi/results.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "common/files.h"
#include "common/progress.h"
#include "common/report.h"
#include "life/analyse.h"
#include "life/batch.h"
#include "life/save.h"
#include "mpi/ranks.h"
#include "mpi/steps.h"
#include "mpi/whole.h"

// Whether rank 0 must hold the whole torus, to do with it what game_of_life would.
static bool needs_whole(const life_options *options) {
    const bool has_own_report =
        options->task == TASK_PATTERN || options->task == TASK_INFO || options->task == TASK_POPULATIONS;
    return !has_own_report || describes_pattern(options) ||
           (batch_saves(options) && !whole_can_stream(options));
}

static const char *report_path(const life_options *options) {
    return batch_saves(options) ? NULL : options->output;
}

// False after a message.
static bool files_are_apart(const life_options *options) {
    const char *checkpoint = options->checkpoint;
    const char *refusal = NULL;
    if (checkpoint != NULL && options->output != NULL &&
        (strcmp(options->output, checkpoint) == 0 || would_replace(options->output, checkpoint))) {
        refusal = "this is the checkpoint, and the result would replace it; give -o another name";
    } else if (!batch_saves(options) && !options->random && would_replace(options->output, options->file)) {
        refusal = "this is the input, and the report would replace it; give -o another name";
    }
    if (refusal != NULL) {
        report(PROGRAM, options->output, refusal);
    }
    return refusal == NULL;
}

// Whatever would spoil the result is found before the run, even if that takes gathering the torus twice.
static bool is_ready(shared_torus *torus, const life_options *options) {
    const bool gathers = needs_whole(options) && options->generations != NULL;
    bool ready = !gathers || whole_gather(torus);
    if (ready && is_root()) {
        ready = files_are_apart(options) &&
                (options->other == NULL || start_load_other(&torus->start, options)) &&
                (gathers ? batch_is_ready(&torus->start, options) : can_be_written(options->output));
    }
    parlor_universe_free(torus->start.universe);
    torus->start.universe = NULL;
    return all_ranks(ready);
}

// False if the populations could not be written.
static bool step_and_record(shared_torus *torus, const life_options *options, bool *has_checkpoint) {
    output_file rows = {0};
    const bool has_rows = is_root() && options->task == TASK_POPULATIONS;
    // Caught before the file is opened, a signal leaves the rows so far.
    signals_catch(SIGNALS_STOP);
    if (has_rows && output_open(&rows, report_path(options)) == 0) {
        fputs("generation,population\n", rows.stream);
    }
    *has_checkpoint = all_ranks(rows.fault == 0) && step_to_end(torus, options, rows.stream);
    return all_ranks(!has_rows || finish_file(&rows, rows.fault == 0));
}

static bool print_info(const shared_torus *torus, const life_options *options) {
    const uint64_t population = torus_population(torus);
    const parlor_area bounds = torus_bounds(torus);
    parlor_report *info = NULL;
    parlor_error *error = NULL;
    const bool printed =
        is_root() && parlor_band_torus_info(torus->band, population, &bounds, &info, &error) == PARLOR_OK &&
        print_found(info, options->json, report_path(options));
    report_error(PROGRAM, NULL, error);
    parlor_report_free(info);
    return printed;
}

// Does `task` with the generation that the bands are at. Returns the exit status, on rank 0.
static int give_result(shared_torus *torus, const life_options *options, life_task task) {
    life_options rest = *options;
    rest.task = task;
    rest.generations = NULL;
    rest.other = task == TASK_PATTERN ? NULL : options->other;
    int status = EXIT_ERROR;
    if (needs_whole(&rest)) {
        status = whole_gather(torus) && is_root() ? run_batch(&torus->start, &rest) : EXIT_ERROR;
    } else if (all_ranks(!batch_saves(&rest) || whole_stream(torus, &rest))) {
        status = task != TASK_INFO || print_info(torus, &rest) ? EXIT_OK : EXIT_ERROR;
    }
    return status;
}

// The work so far is in the checkpoint, or else goes to any file that was to take the pattern.
static void keep_work(shared_torus *torus, const life_options *options, bool has_checkpoint) {
    const bool saves = !has_checkpoint && batch_saves(options) && !is_standard_stream(options->output);
    const bool is_saved = saves && give_result(torus, options, TASK_PATTERN) == EXIT_OK;
    // After a signal, run_batch says this itself.
    const bool is_told = saves && !whole_can_stream(options) && was_interrupted();
    if (is_root() && !is_told) {
        fprintf(stderr, PROGRAM ": stopped at generation %" PRIu64 "%s\n", torus_generation(torus),
                has_checkpoint ? "; the same command goes on from there"
                : is_saved     ? ", which is saved"
                               : "");
    }
}

int run_in_bands(shared_torus *torus, const life_options *options) {
    if (!is_ready(torus, options)) {
        return EXIT_ERROR;
    }
    bool has_checkpoint = false;
    const bool is_recorded = step_and_record(torus, options, &has_checkpoint);
    int status = EXIT_ERROR;
    if (torus_generation(torus) < torus->last_generation) {
        keep_work(torus, options, has_checkpoint);
    } else if (options->task != TASK_POPULATIONS) {
        status = give_result(torus, options, options->task);
    } else {
        status = batch_saves(options) ? give_result(torus, options, TASK_PATTERN) : EXIT_OK;
    }
    return is_recorded && (has_checkpoint || options->checkpoint == NULL) ? status : EXIT_ERROR;
}
