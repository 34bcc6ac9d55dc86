#include "solvers/afford.h"

#include "core/machine.h"

/* About what one core of a laptop reaches inside a factorisation. */
#define FLOPS_A_SECOND 2e10

/* Not worth asking the system about. */
#define TRIFLING_BYTES 1e7

perron_status perron_afford(const perron_setup *setup, double bytes, double flops,
                            perron_error *error) {
    const perron_settings *settings = &setup->settings;
    double limit = settings->max_bytes > 0  ? settings->max_bytes
                   : bytes < TRIFLING_BYTES ? TRIFLING_BYTES
                                            : 0.8 * perron_memory_limit();
    if (bytes > limit) {
        return PERRON_FAIL(error, PERRON_TOO_BIG,
                           "%s would need about %.3g GB of memory, and may use %.3g GB; the solver "
                           "auto would do",
                           setup->method->name, bytes / 1e9, limit / 1e9);
    }
    if (settings->max_seconds > 0 && flops / FLOPS_A_SECOND > settings->max_seconds) {
        return PERRON_FAIL(
            error, PERRON_TOO_BIG,
            "%s would take about %.2g s, and may take %.2g s; the solver auto would do",
            setup->method->name, flops / FLOPS_A_SECOND, settings->max_seconds);
    }
    return PERRON_OK;
}

perron_status perron_afford_ordering(const perron_setup *setup, perron_error *error) {
    double entries = (double)setup->links->count + setup->links->nodes;
    return perron_afford(setup, 64 * entries, 2e-7 * entries * FLOPS_A_SECOND, error);
}
