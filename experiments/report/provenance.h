#ifndef PERRON_REPORT_PROVENANCE_H
#define PERRON_REPORT_PROVENANCE_H

#include <stdio.h>

#include "perron/compare.h"

/* Writes lines "what: value" with all that repeating a report takes. `command` may be NULL. */
perron_status perron_write_provenance(FILE *out, const perron_plan *plan, char *const *command,
                                      perron_error *error);

#endif
