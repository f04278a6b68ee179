#include "life/names.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "common/report.h"
#include "life/flags.h"
#include "parlor.h"

static int by_name(const void *one, const void *other) {
    return strcasecmp(parlor_object_name(*(const size_t *)one), parlor_object_name(*(const size_t *)other));
}

static void print_object(size_t index) {
    printf("%-36s  %s", parlor_object_name(index), parlor_object_kind(index));
    if (parlor_object_period(index) != 0) {
        printf(", period %" PRIu64, parlor_object_period(index));
    }
    putchar('\n');
}

bool print_names(void) {
    size_t count = 1;
    while (parlor_object_name(count) != NULL) {
        count++;
    }
    size_t *order = calloc(count, sizeof *order);
    const bool has_room = order != NULL;
    if (has_room) {
        for (size_t i = 0; i < count; i++) {
            order[i] = i;
        }
        qsort(order, count, sizeof *order, by_name);
        for (size_t i = 0; i < count; i++) {
            print_object(order[i]);
        }
    }
    report_file(PROGRAM, NULL, has_room ? 0 : ENOMEM, NULL);
    free(order);
    return has_room;
}
