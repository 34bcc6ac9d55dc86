/* Tarjan's depth-first search, run against the links so that a component is finished after all
 * that feed it. It keeps its own stack, so depth is no danger. As in Pearce's version, one mark for
 * each node is all that following a link has to read. */
#include "core/components.h"

#include <stdlib.h>
#include <string.h>

#include "perron/method.h"

/* A mark is 0 before the visit, then the visit's number, and at last FINISHED + the level. */
#define FINISHED 0x80000000U

typedef struct frame {
    uint32_t node;
    uint32_t next;    /* how far along its row the search is */
    uint32_t lowest;  /* the least mark that it reaches */
    uint32_t highest; /* the greatest */
} frame;

typedef struct search {
    const perron_links *links;
    perron_components *found;
    uint32_t *mark;
    frame *path;
    uint32_t visits;
    uint32_t placed;  /* order[0 .. placed) is final */
    uint32_t waiting; /* order[waiting .. n) is a stack of nodes whose component is open */
} search;

/* Closes the component of `root`: itself, and the waiting nodes that were visited after it. */
static uint32_t close_component(search *s, frame root) {
    uint32_t *order = s->found->order;
    uint32_t finished = root.highest >= FINISHED ? root.highest + 1 : FINISHED;
    uint32_t size = 0;
    while (s->waiting + size < s->links->nodes &&
           s->mark[order[s->waiting + size]] > s->mark[root.node]) {
        s->mark[order[s->waiting + size++]] = finished;
    }
    uint32_t *members = order + s->placed;
    if (size > 0) {
        memmove(members, order + s->waiting, size * sizeof *order);
    }
    for (uint32_t k = 0; k < size / 2; k++) { /* the stack holds them last first */
        uint32_t held = members[k];
        members[k] = members[size - 1 - k];
        members[size - 1 - k] = held;
    }
    members[size] = root.node;
    s->mark[root.node] = finished;
    s->waiting += size;
    s->placed += size + 1;
    uint32_t level = s->found->height[s->found->count] = finished - FINISHED;
    s->found->levels = level < s->found->levels ? s->found->levels : level + 1;
    s->found->start[++s->found->count] = s->placed;
    return finished;
}

static inline void meet(frame *at, uint32_t lowest, uint32_t highest) {
    at->lowest = lowest < at->lowest ? lowest : at->lowest;
    at->highest = highest > at->highest ? highest : at->highest;
}

static inline frame visit(search *s, uint32_t node) {
    s->mark[node] = ++s->visits;
    return (frame){.node = node, .lowest = s->visits};
}

static void search_from(search *s, uint32_t root) {
    const uint64_t *start = s->links->start;
    const uint32_t *mark = s->mark;
    uint32_t *inner = s->found->inner;
    size_t depth = 0;
    for (frame at = visit(s, root);;) {
        const uint32_t *row = s->links->source + start[at.node];
        uint32_t length = (uint32_t)(start[at.node + 1] - start[at.node]);
        uint32_t open = 0;
        for (; at.next < length && mark[row[at.next]]; at.next++) {
            uint32_t seen = mark[row[at.next]];
            meet(&at, seen, seen);
            open += seen < FINISHED;
        }
        inner[at.node] += open;
        if (at.next < length) {
            uint32_t child = row[at.next++];
            if (at.next < length) { /* the search waits on memory more than on anything else */
                __builtin_prefetch(s->links->source + start[row[at.next]]);
            }
            s->path[depth++] = at;
            at = visit(s, child);
            continue;
        }
        frame child = at;
        if (child.lowest == mark[child.node]) {
            child.lowest = child.highest = close_component(s, child);
        } else {
            s->found->order[--s->waiting] = child.node;
        }
        if (depth == 0) {
            return;
        }
        at = s->path[--depth];
        meet(&at, child.lowest, child.highest);
        inner[at.node] += child.lowest < FINISHED;
    }
}

perron_status perron_components_find(const perron_links *links, bool skip_dangling,
                                     perron_components *components, perron_error *error) {
    size_t nodes = links->nodes;
    *components = (perron_components){.order = perron_allocate(nodes, sizeof(uint32_t)),
                                      .start = perron_allocate(nodes + 1, sizeof(uint32_t)),
                                      .height = perron_allocate(nodes, sizeof(uint32_t)),
                                      .level = perron_allocate(nodes, sizeof(uint32_t)),
                                      .inner = perron_allocate_zeroed(nodes, sizeof(uint32_t))};
    search s = {.links = links,
                .found = components,
                .mark = components->level,
                .path = perron_allocate(nodes, sizeof(frame)),
                .waiting = links->nodes};
    if (!components->order || !components->start || !components->height || !s.mark ||
        !components->inner || !s.path) {
        free(s.path);
        return PERRON_OUT_OF_MEMORY(error);
    }
    memset(s.mark, 0, nodes * sizeof *s.mark);
    components->start[0] = 0;
    for (uint32_t i = 0; i < nodes; i++) {
        if (!s.mark[i] && !(skip_dangling && links->share[i] == 0)) {
            search_from(&s, i);
        }
    }
    for (size_t i = 0; i < nodes; i++) {
        components->level[i] -= FINISHED; /* an unvisited node's 0 wraps to PERRON_LEFT_OUT */
    }
    free(s.path);
    return PERRON_OK;
}

void perron_components_clear(perron_components *components) {
    free(components->order);
    free(components->start);
    free(components->height);
    free(components->level);
    free(components->inner);
    *components = (perron_components){0};
}
