#include "solvers/auto/common.h"

#include <string.h>

enum {
    FREE_MISSES = 12, /* before two rows must have matched as often as not */
};

/* Lists what a and b both hold, and returns how many. Returns 0 as soon as they look unrelated. */
static uint32_t intersect(auto_sources a, auto_sources b, uint32_t *both) {
    uint32_t count = 0;
    uint32_t misses = 0;
    for (uint32_t i = 0, j = 0; i < a.length && j < b.length;) {
        if (a.source[i] == b.source[j]) {
            uint32_t run =
                auto_same_run(a.source + i, b.source + j, auto_lesser(a.length - i, b.length - j));
            memcpy(both + count, a.source + i, run * sizeof *both);
            count += run;
            i += run;
            j += run;
        } else if (++misses > FREE_MISSES + a.length / 8 + 2 * count) {
            return 0;
        } else {
            bool a_is_behind = a.source[i] < b.source[j];
            i += a_is_behind;
            j += !a_is_behind;
        }
    }
    return count;
}

/* A row joins if the family then saves more than it did, by enough that the row would not have done
 * better to found its own. */
static bool worth_joining(uint64_t members, uint64_t had, uint64_t left, uint64_t row) {
    return 2 * left >= AUTO_SHORTEST_RELATIVE && 4 * left >= row &&
           3 * members * left > (3 * members - 2) * had;
}

uint32_t auto_find_family(const auto_plan *plan, const uint32_t *node, uint32_t count,
                          uint32_t *common, uint32_t *length) {
    auto_sources held = auto_row(plan, node[0]);
    uint32_t *const rooms[2] = {common, common + held.length};
    uint32_t members = 1;
    for (; members < count; members++) {
        auto_sources row = auto_row(plan, node[members]);
        if (!worth_joining(members, held.length, auto_lesser(held.length, row.length),
                           row.length)) {
            break;
        }
        uint32_t left = intersect(held, row, rooms[members % 2]);
        if (!worth_joining(members, held.length, left, row.length)) {
            break;
        }
        held = (auto_sources){rooms[members % 2], left};
    }
    uint32_t kept = 0;
    for (uint32_t k = 0; members > 1 && k < held.length; k++) {
        uint32_t j = common[kept] = held.source[k];
        kept += auto_is_inner(plan, j, node[0]);
    }
    *length = kept;
    return members;
}
