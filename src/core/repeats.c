#include "core/repeats.h"

#include "core/machine.h"

void perron_merge_repeats(perron_rows *rows, perron_graph_info *info) {
    uint64_t *start = rows->start;
    uint32_t *source = rows->source;
    double *weight = rows->weight;
    uint64_t kept = 0;
    uint64_t k = 0;
    for (uint32_t i = 0; i < info->nodes; i++) {
        for (uint64_t end = start[i + 1]; k < end;) {
            uint64_t first = k++;
            uint32_t j = source[first];
            perron_sum total = {weight ? weight[first] : 1, 0};
            for (; k < end && source[k] == j; k++) {
                perron_sum_add(&total, weight ? weight[k] : 1);
                info->repeats += !info->options.undirected || j <= i;
            }
            if (j == i) {
                info->self_loops++;
                if (info->options.drop_self_loops) {
                    continue;
                }
            }
            if (weight) {
                weight[kept] = perron_sum_value(total);
            }
            source[kept++] = j;
        }
        start[i + 1] = kept;
    }
}

/* Most graphs have no repeats, and this finds that out much faster than merging would: it counts
 * the equal neighbours in all these rows at once, less those where one row meets the next. */
PERRON_WIDE static perron_totals count_repeats(const void *context, uint32_t begin, uint32_t end) {
    const uint64_t *start = ((const perron_rows *)context)->start;
    const uint32_t *source = ((const perron_rows *)context)->source;
    uint64_t equal = 0;
    for (uint64_t k = start[begin] + 1; k < start[end]; k++) {
        equal += source[k] == source[k - 1];
    }
    for (uint32_t i = begin + 1; i < end; i++) {
        if (start[i] > start[begin] && start[i] < start[i + 1]) {
            equal -= source[start[i]] == source[start[i] - 1];
        }
    }
    return (perron_totals){{(double)equal}};
}

bool perron_has_repeats(const perron_rows *rows, uint32_t nodes, perron_team *team) {
    return perron_team_loop(team, nodes, rows->start[nodes] / 4, count_repeats, rows).sum[0] > 0;
}
