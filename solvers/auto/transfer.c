/* Moves a block's values between the graph's numbering and its own. */
#include <math.h>

#include "solvers/auto/solving.h"

/* A dangling node sends nothing along any link, so its z can just be y. */
static inline double share_or_1(const perron_links *links, uint32_t i) {
    return links->share[i] > 0 ? links->share[i] : 1;
}

/* The part's slots end here, or later with padding. */
static uint32_t last_node(const auto_solving *s, const auto_part *part) {
    return part->end < s->block->count ? part->end : s->block->count;
}

static void gather_inflow(void *context, size_t index, int member) {
    (void)member;
    const auto_solving s = *(const auto_solving *)context;
    const auto_part *part = part_of(&s, index);
    const perron_distribution v = s.round->equation->teleport;
    perron_sum entering = {0};
    for (uint32_t slot = part->begin, end = last_node(&s, part); slot < end; slot++) {
        uint32_t i = s.node[slot];
        s.b[slot] = s.flags[slot] & AUTO_FED ? auto_inflow(s.round, i) : perron_at(v, i);
        perron_sum_add(&entering, s.b[slot]);
    }
    s.sums[index].entering = perron_sum_value(entering);
}

static void load(void *context, size_t index, int member) {
    (void)member;
    const auto_solving s = *(const auto_solving *)context;
    const auto_round round = *s.round;
    const perron_links links = *round.plan->links;
    const auto_part *part = part_of(&s, index);
    double alpha = round.equation->alpha;
    double scale = 1 / s.unit;
    /* The block cannot hold more than this, and a start far above it would overflow. */
    double most = s.entering * s.unit / (1 - alpha);
    uint32_t slot = part->begin;
    for (uint32_t end = last_node(&s, part); slot < end; slot++) {
        uint32_t i = s.node[slot];
        double share = share_or_1(&links, i);
        int looped = s.flags[slot] & AUTO_SELF_LOOP;
        double staying = links.weight && looped ? perron_self_share(&links, i) : looped * share;
        double y = round.y[i] > s.b[slot] ? round.y[i] : s.b[slot];
        s.b[slot] *= scale;
        s.z[slot] = (y < most ? y : most) * scale * share;
        s.gain[slot] = share / (1 - alpha * staying);
        if (s.leak) {
            double leaving = links.share[i] == 0 ? 1 : round.leaving ? round.leaving[i] : 0;
            s.leak[slot] = (1 - alpha) / share + alpha * leaving;
        }
    }
    for (; slot < part->end; slot++) {
        s.b[slot] = s.z[slot] = 0;
        s.gain[slot] = 1;
        if (s.leak) {
            s.leak[slot] = 0;
        }
    }
    auto_publish(&s, index);
}

static void store(void *context, size_t index, int member) {
    (void)member;
    const auto_solving *s = context;
    const auto_round round = *s->round;
    const auto_part *part = part_of(s, index);
    double scale = s->unit / s->beta;
    double mass = 0;
    for (uint32_t slot = part->begin; slot < last_node(s, part); slot++) {
        double y = scale * s->z[slot] / share_or_1(round.plan->links, s->node[slot]);
        mass += auto_settle(&round, s->node[slot], y > 0 ? y : 0);
    }
    s->sums[index].mass = mass;
}

bool auto_load_block(auto_solving *s) {
    const auto_block *block = s->block;
    each_part(s, gather_inflow);
    for (uint32_t p = 0; p < block->parts; p++) {
        s->entering += s->sums[p].entering;
    }
    if (s->entering < AUTO_NEGLIGIBLE) {
        for (uint32_t k = 0; k < block->count; k++) {
            s->round->y[block->members[k]] = 0;
        }
        return false;
    }
    s->unit = ldexp(1, ilogb(s->entering));
    s->entering /= s->unit;
    each_part(s, load);
    return true;
}

double auto_store_block(auto_solving *s) {
    each_part(s, store);
    double mass = 0;
    for (uint32_t p = 0; p < s->block->parts; p++) {
        mass += s->sums[p].mass;
    }
    return mass;
}
