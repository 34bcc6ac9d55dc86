#include "core/weights.h"

#include <math.h>
#include <stdlib.h>

#include "perron/method.h"

/* Weights between 1 ÷ this and this can be added and inverted without overflow. */
#define SAFE_WEIGHT 0x1p400

static bool unsafe(double weight) {
    return weight > SAFE_WEIGHT || (weight > 0 && weight < 1 / SAFE_WEIGHT);
}

/* Nodes of like magnitude get the same power, so symmetric weights stay symmetric. */
void perron_tame_weights(perron_rows *rows, const perron_graph_info *info, double *largest) {
    uint32_t nodes = info->nodes;
    bool needed = false;
    for (uint64_t k = 0; k < rows->start[nodes]; k++) {
        needed |= unsafe(rows->weight[k]);
    }
    if (!needed) {
        return;
    }
    double overall = 0;
    for (uint32_t i = 0; i < nodes; i++) {
        for (uint64_t k = rows->start[i]; k < rows->start[i + 1]; k++) {
            if (rows->source[k] == i && info->options.drop_self_loops) {
                rows->weight[k] = 0;
            }
            largest[rows->source[k]] = fmax(largest[rows->source[k]], rows->weight[k]);
            overall = fmax(overall, rows->weight[k]);
        }
    }
    for (uint64_t k = 0; k < rows->start[nodes]; k++) {
        double own = largest[rows->source[k]];
        if (own > 0) {
            int exponent = own / overall > 1 / SAFE_WEIGHT ? ilogb(overall) : ilogb(own);
            rows->weight[k] = ldexp(rows->weight[k], -exponent);
        }
    }
}

bool perron_weigh_equally(perron_rows *rows, uint32_t nodes) {
    rows->weight = perron_allocate(rows->start[nodes], sizeof(double));
    for (uint64_t k = 0; rows->weight && k < rows->start[nodes]; k++) {
        rows->weight[k] = 1;
    }
    return rows->weight != NULL;
}

void perron_drop_unit_weights(perron_rows *rows, uint32_t nodes) {
    for (uint64_t k = 0; rows->weight && k < rows->start[nodes]; k++) {
        if (rows->weight[k] != 1) {
            return;
        }
    }
    free(rows->weight);
    rows->weight = NULL;
}
