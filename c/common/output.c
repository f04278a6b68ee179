// The output half of files.h.

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/files.h"
#include "common/text.h"
#include "parlor.h"

// How much is gathered before it is compressed, as one member of the gzip file.
enum { MEMBER_BYTES = 4 << 20 };

// Takes `descriptor`, which is negative if errno says why there is none.
static int adopt(output_file *output, int descriptor) {
    output->file = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
    const int fault = output->file == NULL ? errno : 0;
    if (output->file == NULL && descriptor >= 0) {
        close(descriptor);
    }
    return fault;
}

static int open_destination(output_file *output) {
    const output_destination *destination = &output->destination;
    int fault = 0;
    if (destination->kind == DESTINATION_STREAM) {
        fault = adopt(output, open(destination->path, O_WRONLY | O_APPEND | O_NOCTTY));
    } else if (destination->kind != DESTINATION_DESCRIPTOR) {
        int descriptor = -1;
        output->caught = signals_catch(SIGNALS_STOP | SIGNALS_PIPE);
        fault = destination_create_temporary(destination, output->temporary, &descriptor);
        fault = fault != 0 ? fault : adopt(output, descriptor);
    } else if (destination->descriptor == STDOUT_FILENO) {
        output->file = stdout;
    } else if ((fcntl(destination->descriptor, F_GETFL) & O_ACCMODE) == O_RDONLY) {
        fault = EBADF;
    } else {
        fault = adopt(output, dup(destination->descriptor));
    }
    return fault;
}

int output_open_verbatim(output_file *output, const char *path) {
    *output = (output_file){.name = path};
    if (is_standard_stream(path)) {
        output->name = "standard output";
        output->file = stdout;
    } else {
        output->fault = destination_find(&output->destination, path);
        output->fault = output->fault != 0 ? output->fault : open_destination(output);
    }
    output->stream = output->file;
    return output->fault;
}

int output_open(output_file *output, const char *path) {
    if (output_open_verbatim(output, path) == 0 && text_ends_with(output->name, ".gz")) {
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
    if (output_flush(output) == 0 && output->temporary[0] != '\0') {
        output->fault = destination_replace(&output->destination, output->temporary, fileno(output->file));
        if (output->fault == 0) {
            output->temporary[0] = '\0';
        }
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
    output->stream = output->file = NULL;
    if (output->temporary[0] != '\0') {
        unlink(output->temporary);
        output->temporary[0] = '\0';
    }
    signals_release(output->caught);
    output->caught = 0;
}
