#include "common/files.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/text.h"
#include "parlor.h"

// How much is gathered before it is compressed, as one member of the gzip file.
enum { MEMBER_BYTES = 4 << 20 };

static int open_target(output_file *output, const char *path) {
    output->caught = is_written_directly(path) ? 0 : signals_catch(SIGNALS_STOP | SIGNALS_PIPE);
    // The path may lead to standard output, where what was printed before must come first.
    fflush(stdout);
    int fault = files_output_open(path, &output->target);
    if (fault == 0) {
        const int descriptor = dup(files_output_descriptor(output->target));
        output->file = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
        fault = output->file == NULL ? errno : 0;
        if (output->file == NULL && descriptor >= 0) {
            close(descriptor);
        }
    }
    return fault;
}

int output_open_verbatim(output_file *output, const char *path) {
    *output = (output_file){.name = path};
    if (is_standard_stream(path)) {
        output->name = "standard output";
        output->file = stdout;
    } else {
        output->fault = open_target(output, path);
    }
    output->stream = output->file;
    return output->fault;
}

int output_open(output_file *output, const char *path) {
    if (output_open_verbatim(output, path) == 0 && has_extension(output->name, ".gz")) {
        output->stream = open_memstream(&output->plain, &output->plain_length);
        output->fault = output->stream == NULL ? errno : 0;
    }
    return output->fault;
}

// Remembers the first failure, and returns whether there has been none.
static bool still_sound(output_file *output, bool succeeded) {
    if (output->fault == 0 && (signals_ending_by(output->caught) || signals_ending_now())) {
        output->fault = EINTR;
    } else if (output->fault == 0 && !succeeded) {
        output->fault = errno != 0 ? errno : EIO;
    }
    return output->fault == 0;
}

static bool write_to_file(void *context, const void *bytes, size_t length) {
    output_file *output = context;
    return still_sound(output, fwrite(bytes, 1, length, output->file) == length);
}

static bool flush(output_file *output, FILE *stream) {
    return still_sound(output, fflush(stream) == 0 && !ferror(stream));
}

// Even an empty output needs one member.
static void compress(output_file *output) {
    if (flush(output, output->stream) && (output->plain_length > 0 || !output->has_member)) {
        still_sound(output, parlor_gzip(output->plain, output->plain_length, write_to_file, output, NULL) ==
                                PARLOR_OK);
        output->has_member = true;
        rewind(output->stream);
    }
}

bool output_write(void *context, const void *bytes, size_t length) {
    output_file *output = context;
    if (output->fault == 0 && still_sound(output, fwrite(bytes, 1, length, output->stream) == length) &&
        output->stream != output->file && ftell(output->stream) >= MEMBER_BYTES) {
        compress(output);
    }
    return output->fault == 0;
}

int output_flush(output_file *output) {
    if (output->fault == 0 && output->stream != output->file) {
        compress(output);
    }
    if (output->fault == 0) {
        flush(output, output->file);
    }
    return output->fault;
}

int output_commit(output_file *output) {
    if (output_flush(output) == 0 && output->target != NULL) {
        output->fault = files_output_commit(output->target);
    }
    output_abandon(output);
    return output->fault;
}

void output_abandon(output_file *output) {
    if (output->stream != NULL && output->stream != output->file) {
        fclose(output->stream);
        free(output->plain);
    }
    if (output->file != NULL && output->file != stdout) {
        fclose(output->file);
    }
    files_output_free(output->target);
    output->stream = NULL;
    output->file = NULL;
    output->target = NULL;
    signals_release(output->caught);
    output->caught = 0;
}
