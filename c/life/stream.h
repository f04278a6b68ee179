// Output that the library writes bit by bit during a long call, with progress and Ctrl-C.

#ifndef C_LIFE_STREAM_H_
#define C_LIFE_STREAM_H_

#include <stdbool.h>
#include <stddef.h>

#include "common/files.h"
#include "common/progress.h"
#include "parlor.h"

typedef struct {
    output_file file;
    progress_meter meter;
} output_stream;

// Opens `path`, or standard output. Whether or not this succeeds, end with stream_close.
bool stream_open(output_stream *stream, const char *path, const char *activity);

// A parlor_write_fn and a parlor_progress_fn whose context is an output_stream.
bool stream_write(void *context, const void *bytes, size_t length);
bool stream_progress(void *context, double done);

// Puts the file in place unless there is an `error`, which it reports and frees. Returns whether all is well.
bool stream_close(output_stream *stream, parlor_error *error);

// As stream_close, but `keep` says whether the file is put in place. Returns whether it was.
bool stream_close_keeping(output_stream *stream, parlor_error *error, bool keep);

#endif  // C_LIFE_STREAM_H_
