#include "mpi/whole.h"

#include <strings.h>

#include "common/files.h"
#include "common/report.h"
#include "common/text.h"
#include "life/save.h"
#include "mpi/bytes.h"
#include "mpi/ranks.h"

// The library gives its read and write callbacks the same context.
typedef struct {
    byte_receiver rows;
    output_file output;
} relay;

static bool relay_read(void *context, void *buffer, size_t capacity, size_t *length) {
    relay *both = context;
    return bytes_receive(&both->rows, buffer, capacity, length);
}

static bool relay_write(void *context, const void *bytes, size_t length) {
    relay *both = context;
    return output_write(&both->output, bytes, length);
}

static void send_rows(const shared_torus *torus) {
    int receiver = ROOT;
    parlor_error *error = NULL;
    parlor_band_write_rows(torus->band, bytes_send, &receiver, &error);
    abort_on_error(error);
    bytes_send_end(receiver);
}

// NULL where the pattern's own format decides.
static const char *format_of(const life_options *options) {
    const char *named = options->format != NULL ? options->format : parlor_format_of_path(options->output);
    return named != NULL && strcasecmp(named, "rle") == 0 && has_extension(options->output, ".gz") ? "rle.gz"
                                                                                                   : named;
}

bool whole_can_stream(const life_options *options) {
    const char *format = format_of(options);
    const bool is_rle =
        format != NULL && (strcasecmp(format, "rle") == 0 || strcasecmp(format, "rle.gz") == 0);
    const bool may_be_true = options->b0 == NULL || strcasecmp(options->b0, "true") == 0;
    return may_be_true && !describes_pattern(options) &&
           (is_rle || (format == NULL && is_standard_stream(options->output)));
}

bool whole_stream(const shared_torus *torus, const life_options *options) {
    // RLE starts with the size of the pattern.
    const parlor_area bounds = torus_bounds(torus);
    bool saved = true;
    if (is_root()) {
        relay both = {.rows = {.sender = ROOT + 1, .last_sender = rank_count() - 1}};
        parlor_error *error = NULL;
        parlor_status status = PARLOR_ERROR_IO;
        if (output_open_verbatim(&both.output, options->output) == 0) {
            status = parlor_band_write_torus(torus->band, format_of(options), &bounds, relay_read,
                                             relay_write, NULL, &both, &error);
        }
        bytes_discard_rest(&both.rows);
        saved = finish_written(&both.output, status, error);
    } else {
        send_rows(torus);
    }
    return saved;
}

bool whole_gather(shared_torus *torus) {
    if (is_root()) {
        byte_receiver rows = {.sender = ROOT + 1, .last_sender = rank_count() - 1};
        parlor_error *error = NULL;
        parlor_universe_free(torus->start.universe);
        parlor_band_gather(torus->band, bytes_receive, &rows, &torus->start.universe, &error);
        bytes_discard_rest(&rows);
        report_error(PROGRAM, NULL, error);
    } else {
        send_rows(torus);
    }
    return !is_root() || torus->start.universe != NULL;
}
