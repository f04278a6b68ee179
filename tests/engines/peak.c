// Runs a command, and then prints the most memory that it held, in KiB, as a last line of standard error.
// A child starts with its parent's peak, so the parent must be something as small as this.

#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { DID_NOT_EXIT = 127 };

int main(int argc, char **argv) {
    int status = 0;
    struct rusage usage;
    const pid_t child = argc > 1 ? fork() : -1;
    if (child == 0) {
        execv(argv[1], argv + 1);
        _exit(DID_NOT_EXIT);
    }
    const int has_exited = child > 0 && waitpid(child, &status, 0) == child && WIFEXITED(status);
    getrusage(RUSAGE_CHILDREN, &usage);
    fprintf(stderr, "\n%ld", usage.ru_maxrss);
    return has_exited ? WEXITSTATUS(status) : DID_NOT_EXIT;
}
