#include "common/files.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FIRST_CAPACITY = 4096, MOST_LINKS = 40 };

// The signal that came while a temporary file existed, or 0.
static volatile sig_atomic_t deferred_signal = 0;

bool is_standard_stream(const char *path) { return path == NULL || strcmp(path, "-") == 0; }

const char *file_fault(int fault) {
    const char *words = strerror(fault);
    if (fault == ENOENT) {
        words = "no such file or directory; check the path";
    } else if (fault == EISDIR) {
        words = "this is a directory; name a file";
    } else if (fault == EACCES) {
        words = "permission denied; check the permissions of the file and its directory";
    } else if (fault == ENOSPC) {
        words = "no space left on the device; free some, or write elsewhere";
    } else if (fault == EFBIG) {
        words = "the file is too large; check that it is the right one, and any limit on file size";
    } else if (fault == ENOMEM) {
        words = "the system has no more memory to give; free some, or try a smaller job";
    }
    return words;
}

int input_open(input_file *input, const char *path) {
    const bool standard = is_standard_stream(path);
    struct stat status;
    input->name = standard ? "standard input" : path;
    input->descriptor = standard ? dup(STDIN_FILENO) : open(path, O_RDONLY);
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

// SIGXFSZ needs no flag: once it is caught, the write that raised it fails with EFBIG.
static void defer_signal(int number) {
    if (number != SIGXFSZ) {
        deferred_signal = number;
    }
}

static void set_deferring(bool deferring) {
    void (*from)(int) = deferring ? SIG_DFL : defer_signal;
    const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGXFSZ};
    for (size_t i = 0; i < sizeof numbers / sizeof numbers[0]; i++) {
        struct sigaction action;
        if (sigaction(numbers[i], NULL, &action) == 0 && action.sa_handler == from) {
            action.sa_handler = deferring ? defer_signal : SIG_DFL;
            action.sa_flags = 0;
            sigaction(numbers[i], &action, NULL);
        }
    }
}

// Makes `result` the path of `name` as seen from the directory that holds `path`.
static int path_beside(const char *path, const char *name, char result[PATH_MAX]) {
    const char *slash = strrchr(path, '/');
    const size_t kept = slash == NULL || name[0] == '/' ? 0 : (size_t)(slash - path) + 1;
    const bool fits = kept + strlen(name) < PATH_MAX;
    if (fits) {
        memmove(result, path, kept);
        memcpy(result + kept, name, strlen(name) + 1);
    }
    return fits ? 0 : ENAMETOOLONG;
}

// Unlike realpath, this also follows a link to a file that does not exist yet.
static int follow_links(const char *path, char target[PATH_MAX]) {
    char link[PATH_MAX];
    ssize_t length = 0;
    int fault = path_beside("", path, target);
    for (int links = 0; fault == 0 && (length = readlink(target, link, sizeof link - 1)) >= 0; links++) {
        link[length] = '\0';
        fault = links < MOST_LINKS ? path_beside(target, link, target) : ELOOP;
    }
    return fault;
}

static int open_temporary(output_file *output, mode_t mode) {
    char name[PATH_MAX];
    int fault = follow_links(output->name, output->target);
    if (fault == 0) {
        fault = path_beside(output->target, ".parlor-XXXXXX", name);
    }
    if (fault == 0) {
        set_deferring(true);
        const int descriptor = mkstemp(name);
        output->stream = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
        fault = output->stream == NULL ? errno : 0;
        if (fault == 0) {
            // File systems with no permissions refuse this, and lose nothing by it.
            fchmod(descriptor, mode);
            memcpy(output->temporary, name, strlen(name) + 1);
        } else if (descriptor >= 0) {
            close(descriptor);
            unlink(name);
        }
    }
    return fault;
}

static mode_t mode_for_new_file(void) {
    const mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

// True of /dev/stdout, which may link to a file that the shell opened for appending.
static bool is_behind_stdout(const struct stat *file) {
    struct stat out;
    return fstat(STDOUT_FILENO, &out) == 0 && out.st_dev == file->st_dev && out.st_ino == file->st_ino;
}

int output_open(output_file *output, const char *path) {
    struct stat old;
    *output = (output_file){.name = path};
    if (is_standard_stream(path)) {
        output->name = "standard output";
        output->stream = stdout;
    } else if (stat(path, &old) != 0) {
        const int fault = errno;
        output->fault =
            fault == ENOENT && *path != '\0' ? open_temporary(output, mode_for_new_file()) : fault;
    } else if (is_behind_stdout(&old)) {
        output->stream = stdout;
    } else if (S_ISREG(old.st_mode)) {
        output->fault = access(path, W_OK) == 0 ? open_temporary(output, old.st_mode & 0777) : errno;
    } else {
        output->stream = fopen(path, "wb");
        output->fault = output->stream == NULL ? errno : 0;
    }
    return output->fault;
}

// Remembers the first failure, and returns whether there has been none.
static bool still_sound(output_file *output, bool succeeded) {
    if (output->fault == 0 && deferred_signal != 0) {
        output->fault = EINTR;
    } else if (output->fault == 0 && !succeeded) {
        output->fault = errno != 0 ? errno : EIO;
    }
    return output->fault == 0;
}

bool output_write(void *context, const void *bytes, size_t length) {
    output_file *output = context;
    return output->fault == 0 && still_sound(output, fwrite(bytes, 1, length, output->stream) == length);
}

int output_flush(output_file *output) {
    if (output->fault == 0) {
        still_sound(output, fflush(output->stream) == 0 && !ferror(output->stream));
    }
    return output->fault;
}

int output_commit(output_file *output) {
    if (output_flush(output) == 0) {
        // EINVAL is from a file system that cannot sync.
        const bool replacing = output->temporary[0] != '\0';
        if (replacing && still_sound(output, fsync(fileno(output->stream)) == 0 || errno == EINVAL) &&
            still_sound(output, rename(output->temporary, output->target) == 0)) {
            output->temporary[0] = '\0';
        }
    }
    output_abandon(output);
    return output->fault;
}

void output_abandon(output_file *output) {
    if (output->stream != NULL && output->stream != stdout) {
        fclose(output->stream);
    }
    output->stream = NULL;
    if (output->temporary[0] != '\0') {
        unlink(output->temporary);
        output->temporary[0] = '\0';
    }
    set_deferring(false);
    if (deferred_signal != 0) {
        raise(deferred_signal);
    }
}
