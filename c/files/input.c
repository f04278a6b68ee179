#include "files/input.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FIRST_CAPACITY = 4096 };

bool is_standard_stream(const char *path) { return path == NULL || strcmp(path, "-") == 0; }

int input_open(input_file *input, const char *path) {
    const bool standard = is_standard_stream(path);
    struct stat status;
    input->name = standard ? "standard input" : path;
    input->descriptor = standard ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    if (input->descriptor < 0 || fstat(input->descriptor, &status) != 0) {
        input->fault = errno;
    } else {
        input->fault = S_ISDIR(status.st_mode) ? EISDIR : 0;
    }
    return input->fault;
}

bool input_read(void *context, void *buffer, size_t capacity, size_t *length) {
    input_file *input = context;
    const ssize_t count = read(input->descriptor, buffer, capacity);
    if (count < 0) {
        input->fault = errno;
    }
    *length = count < 0 ? 0 : (size_t)count;
    return count >= 0;
}

int input_read_all(input_file *input, size_t limit, char **bytes, size_t *length) {
    size_t capacity = 0;
    size_t count = 1;
    *bytes = NULL;
    *length = 0;
    while (input->fault == 0 && count > 0) {
        if (*length == capacity) {
            capacity = 2 * capacity + FIRST_CAPACITY;
            char *larger = realloc(*bytes, capacity);
            *bytes = larger != NULL ? larger : *bytes;
            input->fault = larger != NULL ? 0 : ENOMEM;
        }
        if (input->fault == 0 && input_read(input, *bytes + *length, capacity - *length, &count)) {
            *length += count;
            input->fault = *length > limit ? EFBIG : 0;
        }
    }
    if (input->fault != 0) {
        free(*bytes);
        *bytes = NULL;
        *length = 0;
    }
    return input->fault;
}

void input_close(input_file *input) {
    if (input->descriptor >= 0) {
        close(input->descriptor);
        input->descriptor = -1;
    }
}
