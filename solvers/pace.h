/* A restarted Krylov method can come to a standstill, where plain steps would be sure to gain a
 * factor α with each pass. */
#ifndef PERRON_SOLVERS_PACE_H
#define PERRON_SOLVERS_PACE_H

#include <math.h>
#include <stdbool.h>

/* A method that fails to keep pace for this many passes is stuck. */
#define PERRON_STUCK_PASSES 60

/* Whether a residual has lost at least a tenth as many digits as plain steps would have. */
static inline bool perron_keeps_pace(double before, double after, double alpha, double passes) {
    return after <= before * pow(alpha, 0.1 * passes);
}

#endif
