// Finds oscillators, ships, still lifes, predecessors and catalysts.
//
//   search/options.c   reads the command line.
//   search/start.c     turns it into a parlor_search, or reads one from a checkpoint.
//   search/run.c       prints each answer as the library finds it.

#include "common/report.h"
#include "search/options.h"
#include "search/run.h"

int main(int argc, char **argv) {
    search_options options;
    int status = search_options_parse(&options, argc, argv) ? EXIT_OK : EXIT_ERROR;
    if (status == EXIT_OK && !options.line.is_answered) {
        status = search_run(&options, NULL);
    }
    return finish_output(SEARCH_PROGRAM, status);
}
