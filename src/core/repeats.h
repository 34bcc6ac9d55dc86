/* Links that are listed more than once, which sorted rows hold side by side. */
#ifndef PERRON_CORE_REPEATS_H
#define PERRON_CORE_REPEATS_H

#include "core/rows.h"
#include "core/team.h"

bool perron_has_repeats(const perron_rows *rows, uint32_t nodes, perron_team *team);

/* Closes up each run of repeats to one entry, drops self-loops if the options say so, and counts
 * both in `info`. */
void perron_merge_repeats(perron_rows *rows, perron_graph_info *info);

#endif
