#include "life/stream.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

#include "common/report.h"
#include "life/flags.h"
#include "life/save.h"

bool stream_open(output_stream *stream, const char *path, const char *activity) {
    progress_begin(&stream->meter, activity);
    const bool opened = output_open(&stream->file, path) == 0;
    if (opened && isatty(fileno(stream->file.stream))) {
        // A progress line would land among the rows, which show the progress well enough.
        stream->meter.next_due = INFINITY;
    }
    return opened;
}

bool stream_write(void *context, const void *bytes, size_t length) {
    output_stream *stream = context;
    return output_write(&stream->file, bytes, length);
}

bool stream_progress(void *context, double done) {
    output_stream *stream = context;
    // Writing nothing fails if a signal is waiting for the file to be cleared away.
    return progress_report(&stream->meter, done) && output_write(&stream->file, "", 0);
}

bool stream_close(output_stream *stream, parlor_error *error) {
    return stream_close_keeping(stream, error, error == NULL);
}

bool stream_close_keeping(output_stream *stream, parlor_error *error, bool keep) {
    progress_end(&stream->meter);
    const bool complete = finish_file(&stream->file, keep && stream->file.fault == 0);
    if (stream->file.fault == 0 && !was_interrupted()) {
        report_error(PROGRAM, NULL, error);
    } else {
        parlor_error_free(error);
    }
    return complete;
}
