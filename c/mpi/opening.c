#include "mpi/opening.h"

#include <inttypes.h>
#include <mpi.h>
#include <poll.h>
#include <stdio.h>
#include <sys/ioctl.h>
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

enum { MILLISECONDS_FOR_INPUT = 2000 };

// Not the built-in gun, nor a name such as "pulsar". Only rank 0 can tell.
static bool has_input(const life_options *options) {
    const bool is_typed = options->file == NULL && options->checkpoint == NULL && isatty(STDIN_FILENO);
    return is_standard_stream(options->file) ? !is_typed : access(options->file, F_OK) == 0;
}

static bool may_suit(const life_options *options, uint64_t *generations) {
    return all_ranks(!options->blank && options->soup == NULL && options->picture != PICTURE_GIF &&
                     (options->generations == NULL ||
                      parlor_generations_parse(options->generations, generations, NULL) == PARLOR_OK) &&
                     (!is_root() || options->random || has_input(options)));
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

static void print_notes(const shared_torus *torus, const char *file) {
    if (torus->start.remark[0] != '\0') {
        report(PROGRAM, NULL, torus->start.remark);
    }
    for (size_t i = 0; parlor_band_note(torus->band, i) != NULL; i++) {
        report_note(PROGRAM, file, parlor_band_note(torus->band, i));
    }
}

static void name_soup(shared_torus *torus, const life_options *options) {
    snprintf(torus->origin, LONGEST_ORIGIN, "seed %" PRIu64 " at %.12g%%", options->seed,
             100 * options->density);
}

// Makes the bands of the soup or the pattern that the command names.
static torus_opening open_start(shared_torus *torus, life_options *options) {
    band_fault fault = {0};
    if (options->random) {
        // Each rank makes its own rows, and no message is needed.
        fault.status = parlor_band_from_seed(torus->start.settings, (size_t)own_rank(), (size_t)rank_count(),
                                             options->seed, options->density, &torus->band, &fault.error);
        name_soup(torus, options);
    } else {
        input_read_band(torus, options, &fault);
    }
    const torus_opening opening = agree_on(torus, &fault, options->checkpoint == NULL);
    if (opening == TORUS_OPEN && !options->random && options->checkpoint != NULL) {
        snprintf(torus->origin, LONGEST_ORIGIN, "pattern %016" PRIx64, torus_hash(torus));
    }
    if (opening == TORUS_OPEN && is_root()) {
        print_notes(torus, fault.file);
    }
    return opening;
}

// A run may be resumed with no start named. mpirun makes a pipe of a terminal too, and that never ends, so
// standard input is given only so long to show a pattern.
static bool is_piped_in(const char *checkpoint) {
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    int waiting = 0;
    if (!isatty(STDIN_FILENO) && poll(&input, 1, MILLISECONDS_FOR_INPUT) == 0) {
        report(
            PROGRAM, checkpoint,
            "no pattern has come on standard input to check it against; to wait for one, give - as the file");
    }
    return !isatty(STDIN_FILENO) && ioctl(STDIN_FILENO, FIONREAD, &waiting) == 0 && waiting != 0;
}

// A checkpoint of version 1 knows a file by its size and date, and standard input not at all.
static void name_as_in_version_1(const char *path, char origin[LONGEST_ORIGIN]) {
    struct stat file;
    origin[0] = '\0';
    if (is_root() && !is_standard_stream(path) && stat(path, &file) == 0) {
        snprintf(origin, LONGEST_ORIGIN, "a file of %" PRId64 " bytes, dated %" PRId64 ".%09ld",
                 (int64_t)file.st_size, (int64_t)file.st_mtim.tv_sec, file.st_mtim.tv_nsec);
    }
    MPI_Bcast(origin, LONGEST_ORIGIN, MPI_CHAR, ROOT, MPI_COMM_WORLD);
}

// `old_origin` is the other name that the torus's origin may have there, or NULL.
static torus_opening open_checkpoint(shared_torus *torus, const char *path, const char *old_origin) {
    band_fault fault;
    band_fault second = {.status = PARLOR_ERROR_INPUT};
    parlor_band_free(torus->band);
    torus->band = NULL;
    checkpoint_read(torus, path, torus_origin(torus), &fault);
    if (fault.status == PARLOR_ERROR_INPUT && old_origin != NULL) {
        checkpoint_read(torus, path, old_origin, &second);
    }
    if (second.status == PARLOR_OK) {
        parlor_error_free(fault.error);
        fault = second;
    } else {
        parlor_error_free(second.error);
    }
    const torus_opening opening = agree_on(torus, &fault, false);
    if (opening == TORUS_OPEN && is_root() && second.status == PARLOR_OK && old_origin[0] == '\0') {
        report(PROGRAM, path, "this checkpoint does not say what it started from, so that is taken on trust");
    }
    return opening;
}

// Any start that the command names must be the checkpoint's own. A pattern is read to find out.
static torus_opening resume(shared_torus *torus, life_options *options) {
    char old_origin[LONGEST_ORIGIN];
    const bool has_pattern = !options->random && all_ranks(!is_root() || options->file != NULL ||
                                                           is_piped_in(options->checkpoint));
    name_as_in_version_1(options->file, old_origin);
    if (options->seed_given) {
        name_soup(torus, options);
    }
    torus_opening opening = has_pattern ? open_start(torus, options) : TORUS_OPEN;
    if (opening == TORUS_OPEN) {
        opening = open_checkpoint(torus, options->checkpoint, has_pattern ? old_origin : NULL);
    }
    if (opening == TORUS_OPEN && is_root()) {
        char remark[LONGEST_REMARK];
        snprintf(remark, sizeof remark, "resuming at generation %" PRIu64, torus_generation(torus));
        report(PROGRAM, options->checkpoint, remark);
    }
    return opening;
}

torus_opening torus_open(shared_torus *torus, life_options *options) {
    const life_options own = for_one_rank(options);
    uint64_t generations = 0;
    *torus = (shared_torus){0};
    torus_opening opening = TORUS_UNSUITED;
    if (may_suit(options, &generations)) {
        // Rank 0 goes first, so that a mistake in the options is reported once.
        const bool prepared = all_ranks(!is_root() || start_prepare(&torus->start, &own)) &&
                              all_ranks(is_root() || start_prepare(&torus->start, &own)) &&
                              (options->checkpoint == NULL || checkpoint_claim(torus, options->checkpoint));
        opening = !prepared                                ? TORUS_FAILED
                  : checkpoint_exists(options->checkpoint) ? resume(torus, options)
                                                           : open_start(torus, options);
    }
    return opening == TORUS_OPEN ? set_goal(torus, options, generations) : opening;
}
