#include "mpi/torus.h"

#include <inttypes.h>
#include <mpi.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/files.h"
#include "common/report.h"
#include "mpi/checkpoint.h"
#include "mpi/input.h"
#include "mpi/ranks.h"

// A board this small, run for this long, is likely to start repeating. One rank alone sees that, and skips
// ahead.
static const double SMALL_BOARD = 1 << 26;
static const uint64_t LONG_RUN = 1 << 20;

// What only rank 0 can tell: whether the input is a file, and which. A name such as "pulsar" is none.
static bool describe_origin(shared_torus *torus, const life_options *options) {
    struct stat file = {0};
    bool exists = true;
    if (options->random && options->seed_given) {
        snprintf(torus->origin, LONGEST_ORIGIN, "seed %" PRIu64 " at %.12g%%", options->seed,
                 100 * options->density);
    } else if (!is_standard_stream(options->file)) {
        exists = stat(options->file, &file) == 0;
        snprintf(torus->origin, LONGEST_ORIGIN, "a file of %" PRId64 " bytes, dated %" PRId64 ".%09ld",
                 (int64_t)file.st_size, (int64_t)file.st_mtim.tv_sec, file.st_mtim.tv_nsec);
    }
    return exists;
}

static bool may_suit(shared_torus *torus, const life_options *options, uint64_t *generations) {
    const bool has_gun =
        !options->random && options->file == NULL && options->checkpoint == NULL && isatty(STDIN_FILENO);
    const bool suits = !options->blank && options->soup == NULL && options->picture != PICTURE_GIF &&
                       (options->generations == NULL ||
                        parlor_generations_parse(options->generations, generations, NULL) == PARLOR_OK) &&
                       (!is_root() || (!has_gun && describe_origin(torus, options)));
    MPI_Bcast(torus->origin, LONGEST_ORIGIN, MPI_CHAR, ROOT, MPI_COMM_WORLD);
    return all_ranks(suits);
}

// Each rank makes its own rows of the soup, and no message is needed.
static void make_soup(shared_torus *torus, const life_options *options, band_fault *fault) {
    fault->status = parlor_band_from_seed(torus->start.settings, (size_t)own_rank(), (size_t)rank_count(),
                                          options->seed, options->density, &torus->band, &fault->error);
}

// The ranks will mostly fail alike, so only the first to fail says why.
static torus_opening agree_on(const shared_torus *torus, band_fault *fault, bool may_run_alone) {
    const int first = first_rank_where(fault->status != PARLOR_OK);
    const bool is_unsuited = may_run_alone && !all_ranks(fault->status != PARLOR_ERROR_UNSUPPORTED);
    if (own_rank() != first || is_unsuited) {
        parlor_error_free(fault->error);
    } else if (fault->cause != NULL) {
        report(PROGRAM, fault->file, fault->cause);
        parlor_error_free(fault->error);
    } else {
        rules_report(torus->start.rules, fault->file, fault->error);
    }
    return first == rank_count() ? TORUS_OPEN : is_unsuited ? TORUS_UNSUITED : TORUS_FAILED;
}

// -g counts from where the run first started, so the command that made a checkpoint also resumes it.
static torus_opening set_goal(shared_torus *torus, const life_options *options, uint64_t generations) {
    parlor_area board = {0};
    uint64_t first = 0;
    parlor_band_torus(torus->band, &board, &first, NULL, NULL);
    torus->last_generation = first + generations;
    const bool may_repeat =
        (double)board.width * (double)board.height <= SMALL_BOARD && generations >= LONG_RUN;
    torus_opening opening = TORUS_OPEN;
    if (torus->last_generation < first || (may_repeat && options->checkpoint == NULL)) {
        opening = TORUS_UNSUITED;
    } else if (torus->last_generation < torus_generation(torus)) {
        opening = TORUS_FAILED;
    }
    if (opening == TORUS_FAILED && is_root()) {
        report(PROGRAM, options->checkpoint,
               "the checkpoint is past that generation; give a larger -g, or remove it");
    }
    return opening;
}

static void print_notes(const shared_torus *torus, const char *file, bool has_resumed) {
    char remark[LONGEST_REMARK];
    snprintf(remark, sizeof remark, "resuming at generation %" PRIu64, torus_generation(torus));
    if (has_resumed || torus->start.remark[0] != '\0') {
        report(PROGRAM, file, has_resumed ? remark : torus->start.remark);
    }
    for (size_t i = 0; parlor_band_note(torus->band, i) != NULL; i++) {
        report_note(PROGRAM, file, parlor_band_note(torus->band, i));
    }
}

static torus_opening load(shared_torus *torus, life_options *options, uint64_t generations) {
    band_fault fault = {0};
    const bool resumes = checkpoint_exists(options->checkpoint);
    if (resumes) {
        checkpoint_read(torus, options->checkpoint, &fault);
    } else if (options->random) {
        make_soup(torus, options, &fault);
    } else {
        input_read_band(torus, options, &fault);
    }
    torus_opening opening = agree_on(torus, &fault, options->checkpoint == NULL);
    opening = opening == TORUS_OPEN ? set_goal(torus, options, generations) : opening;
    if (opening == TORUS_OPEN && is_root()) {
        print_notes(torus, fault.file, resumes);
    }
    return opening;
}

torus_opening torus_open(shared_torus *torus, life_options *options) {
    const life_options own = for_one_rank(options);
    uint64_t generations = 0;
    *torus = (shared_torus){0};
    torus_opening opening = TORUS_UNSUITED;
    if (may_suit(torus, options, &generations)) {
        // Rank 0 goes first, so that a mistake in the options is reported once.
        const bool prepared = all_ranks(!is_root() || start_prepare(&torus->start, &own)) &&
                              all_ranks(is_root() || start_prepare(&torus->start, &own));
        opening = prepared ? load(torus, options, generations) : TORUS_FAILED;
    }
    return opening;
}

void torus_close(shared_torus *torus) {
    parlor_band_free(torus->band);
    start_free(&torus->start);
}

uint64_t torus_generation(const shared_torus *torus) {
    uint64_t generation = 0;
    parlor_band_torus(torus->band, NULL, NULL, &generation, NULL);
    return generation;
}

uint64_t torus_population(const shared_torus *torus) {
    uint64_t own = 0;
    uint64_t all = 0;
    parlor_error *error = NULL;
    parlor_band_population(torus->band, &own, &error);
    abort_on_error(error);
    MPI_Reduce(&own, &all, 1, MPI_UINT64_T, MPI_SUM, ROOT, MPI_COMM_WORLD);
    return all;
}

parlor_area torus_bounds(const shared_torus *torus) {
    parlor_area own = {0};
    parlor_error *error = NULL;
    parlor_band_bounds(torus->band, &own, &error);
    abort_on_error(error);
    // The greatest right is the least of its negatives, so one reduction finds all four sides.
    int64_t sides[] = {own.x, own.y, -(own.x + own.width), -(own.y + own.height)};
    for (size_t i = 0; own.width == 0 && i < 4; i++) {
        sides[i] = INT64_MAX;
    }
    MPI_Allreduce(MPI_IN_PLACE, sides, 4, MPI_INT64_T, MPI_MIN, MPI_COMM_WORLD);
    parlor_area all = {0};
    if (sides[0] != INT64_MAX) {
        all = (parlor_area){sides[0], sides[1], -sides[2] - sides[0], -sides[3] - sides[1]};
    }
    return all;
}
