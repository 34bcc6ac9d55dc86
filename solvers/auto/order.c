#include "solvers/auto/order.h"

#include <stdlib.h>

#include "core/links.h"

enum {
    AHEAD = 8
};

uint32_t auto_list_nodes(const perron_links *links, auto_character character, uint32_t *order) {
    bool forward = character.flow != AUTO_BOTH_WAYS
                       ? character.flow == AUTO_UP
                       : character.as_found || auto_links_point_forward(links);
    const double *share = links->share;
    uint32_t count = 0;
    for (uint32_t k = 0, nodes = links->nodes; k < nodes; k++) {
        uint32_t i = order[count] = forward ? k : nodes - 1 - k;
        count += share[i] > 0;
    }
    return count;
}

/* Kahn's sort, from the end: a node is placed once all that it links to have been. */
bool auto_sort_acyclic(const perron_links *links, uint32_t *order, uint32_t *count) {
    const perron_links in = *links;
    uint32_t *unplaced = perron_allocate_zeroed(in.nodes, sizeof *unplaced); /* of its targets */
    if (!unplaced) {
        return false;
    }
    for (uint64_t k = 0; k < in.count; k++) {
        unplaced[in.source[k]]++;
    }
    uint32_t first = in.nodes; /* of those placed */
    for (uint32_t i = 0; i < in.nodes; i++) {
        order[first - 1] = i;
        first -= unplaced[i] == 0;
    }
    uint32_t linking = first;
    for (uint32_t next = in.nodes; first > 0 && next-- > first;) {
        if (next >= first + 2 * AHEAD) {
            __builtin_prefetch(in.start + order[next - 2 * AHEAD]);
            __builtin_prefetch(in.source + in.start[order[next - AHEAD]]);
        }
        for (uint64_t k = in.start[order[next]], end = in.start[order[next] + 1]; k < end; k++) {
            order[first - 1] = in.source[k];
            first -= --unplaced[in.source[k]] == 0;
        }
    }
    free(unplaced);
    *count = first == 0 ? linking : 0;
    return true;
}

typedef struct branch {
    uint32_t node, parent; /* the parent is the node itself at a root */
} branch;

typedef struct planting {
    const perron_links *links;
    const uint32_t *order;
    branch *tree;
    uint32_t *room;
} planting;

static perron_totals find_parents(const void *context, uint32_t begin, uint32_t end) {
    const planting job = *(const planting *)context;
    const perron_links links = *job.links;
    for (uint32_t k = begin; k < end; k++) {
        uint32_t i = job.order[k];
        uint32_t first = perron_first_source(&links, i);
        job.tree[k] = (branch){i, first < i && links.share[first] > 0 ? first : i};
        job.room[i] = 0;
    }
    return (perron_totals){0};
}

/* Lists the tree depth first. `room` starts at 0, to count each node's descendants. */
static void list_tree(const branch *tree, uint32_t count, uint32_t *room, uint32_t *order) {
    for (uint32_t k = count; k-- > 0;) {
        room[tree[k].parent] += tree[k].parent == tree[k].node ? 0 : 1 + room[tree[k].node];
    }
    for (uint32_t k = 0, next_root = 0; k < count; k++) {
        uint32_t *next = tree[k].parent == tree[k].node ? &next_root : &room[tree[k].parent];
        uint32_t place = *next;
        order[place] = tree[k].node;
        *next += 1 + room[tree[k].node];
        room[tree[k].node] = place + 1; /* from here on, the place of its next child */
    }
}

/* A breadth-first crawl scatters each site over the numbers. But the first link into a page is the
 * one that found it, and those links form a tree. Going through it depth first gathers the sites.
 */
bool auto_gather_sites(const perron_links *links, perron_team *team, uint32_t *order,
                       uint32_t count) {
    branch *tree = perron_allocate(count, sizeof *tree);
    uint32_t *room = perron_allocate(links->nodes, sizeof *room);
    bool allocated = tree && room;
    if (allocated) {
        perron_team_loop(team, count, 4ULL * count, find_parents,
                         &(planting){links, order, tree, room});
        list_tree(tree, count, room, order);
    }
    free(tree);
    free(room);
    return allocated;
}
