/* core/machine.c for a page: one core, and no clock, since the page counts work in passes. */
#include "core/machine.h"

#include <sched.h>

double perron_seconds(void) {
    return 0;
}

int perron_cores(void) {
    return 1;
}

double perron_memory_limit(void) {
    return 1e9;
}

int sched_yield(void) {
    return 0;
}
