/* Tarjan's depth-first search, run against the links so that a component is finished after all
 * that feed it. It keeps its own stack, so depth is no danger. As in Pearce's version, one mark for
 * each node is all that following a link has to read. */
#include "core/components.h"

#include <stdlib.h>
#include <string.h>

#include "core/links.h"
#include "perron/method.h"

/* A mark is 0 before the visit, then the visit's number, and at last FINISHED + the level. */
#define FINISHED 0x80000000U

enum {
    LEAD_DOUBLINGS = 4,
    LEAD = 1 << LEAD_DOUBLINGS, /* steps */
    SMALL = 100 * 1000,         /* nodes, whose search stays in the nearer caches */
};

typedef struct frame {
    const uint32_t *next; /* in its row */
    uint32_t left;        /* links from there on */
    uint32_t node;
    uint32_t lowest;  /* the least mark that it reaches */
    uint32_t highest; /* the greatest */
    uint32_t own;     /* its mark */
    uint32_t inner;
} frame;

typedef struct search {
    const perron_links *links;
    perron_components *found;
    uint32_t *mark;
    frame *path;
    uint32_t *ahead;            /* see guess_ahead; or NULL */
    uint32_t guesses[LEAD / 2]; /* the latest of them */
    uint32_t visits;
    uint32_t placed;  /* order[0 .. placed) is final */
    uint32_t waiting; /* order[waiting .. n) is a stack of nodes whose component is open */
} search;

/* Closes the component of `root`: itself, and the waiting nodes that were visited after it. */
static uint32_t close_component(search *s, frame root) {
    uint32_t *order = s->found->order;
    uint32_t finished = root.highest >= FINISHED ? root.highest + 1 : FINISHED;
    uint32_t size = 0;
    while (s->waiting + size < s->links->nodes && s->mark[order[s->waiting + size]] > root.own) {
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

/* Where a graph hardly branches, the search runs along chains, and each step would wait for the
 * memory of the one before. So find where it will be LEAD steps after each node, if it takes the
 * first link each time. `spare` is room for as many numbers. */
static void guess_ahead(const perron_links *links, uint32_t *ahead, uint32_t *spare) {
    for (uint32_t i = 0; i < links->nodes; i++) {
        ahead[i] = perron_first_source(links, i);
    }
    for (int doubling = 0; doubling < LEAD_DOUBLINGS; doubling++) {
        const uint32_t *half = doubling % 2 ? spare : ahead;
        uint32_t *whole = doubling % 2 ? ahead : spare;
        for (uint32_t i = 0; i < links->nodes; i++) {
            whole[i] = half[half[i]];
        }
    }
}

static inline void fetch_ahead(search *s, const perron_links links, uint32_t node) {
    uint32_t *guess = &s->guesses[s->visits % (LEAD / 2)];
    __builtin_prefetch(links.source + links.start[*guess]);
    *guess = s->ahead[node];
    __builtin_prefetch(s->ahead + *guess);
    __builtin_prefetch(s->mark + *guess);
    __builtin_prefetch(links.start + *guess);
}

static inline frame visit(search *s, const perron_links links, uint32_t node) {
    if (s->ahead) {
        fetch_ahead(s, links, node);
    }
    uint32_t own = s->mark[node] = ++s->visits;
    return (frame){links.source + links.start[node],
                   (uint32_t)(links.start[node + 1] - links.start[node]),
                   node,
                   own,
                   0,
                   own,
                   0};
}

static inline void search_from(search *s, uint32_t root) {
    const perron_links links = *s->links;
    const uint32_t *mark = s->mark;
    frame *top = s->path;
    for (frame at = visit(s, links, root);;) {
        for (; at.left && mark[*at.next]; at.next++, at.left--) {
            uint32_t seen = mark[*at.next];
            meet(&at, seen, seen);
            at.inner += seen < FINISHED;
        }
        if (at.left) {
            uint32_t child = *at.next++;
            if (--at.left) { /* the search waits on memory more than on anything else */
                __builtin_prefetch(links.source + links.start[*at.next]);
            }
            *top++ = at;
            at = visit(s, links, child);
            continue;
        }
        frame child = at;
        s->found->inner[child.node] = child.inner;
        if (child.lowest == child.own) {
            child.lowest = child.highest = close_component(s, child);
        } else {
            s->found->order[--s->waiting] = child.node;
        }
        if (top == s->path) {
            return;
        }
        at = *--top;
        meet(&at, child.lowest, child.highest);
        at.inner += child.lowest < FINISHED;
    }
}

/* Leaves each node's level in place of its mark. */
static inline void search_all(search *s, bool skip_dangling) {
    const perron_links *links = s->links;
    size_t nodes = links->nodes;
    if (s->ahead) {
        guess_ahead(links, s->ahead, s->mark);
    }
    memset(s->mark, 0, nodes * sizeof *s->mark);
    s->found->start[0] = 0;
    for (uint32_t i = 0; i < nodes; i++) {
        if (!s->mark[i] && !(skip_dangling && links->share[i] == 0)) {
            search_from(s, i);
        }
    }
    for (size_t i = 0; i < nodes; i++) {
        s->mark[i] -= FINISHED; /* an unvisited node's 0 wraps to PERRON_LEFT_OUT */
    }
}

perron_status perron_components_find(const perron_links *links, bool skip_dangling,
                                     perron_components *components, perron_error *error) {
    size_t nodes = links->nodes;
    bool guesses = nodes > SMALL && perron_hardly_branches(links);
    *components = (perron_components){.order = perron_allocate(nodes, sizeof(uint32_t)),
                                      .start = perron_allocate(nodes + 1, sizeof(uint32_t)),
                                      .height = perron_allocate(nodes, sizeof(uint32_t)),
                                      .level = perron_allocate(nodes, sizeof(uint32_t)),
                                      .inner = perron_allocate_zeroed(nodes, sizeof(uint32_t))};
    search s = {.links = links,
                .found = components,
                .mark = components->level,
                .path = perron_allocate(nodes, sizeof(frame)),
                .ahead = guesses ? perron_allocate(nodes, sizeof(uint32_t)) : NULL,
                .waiting = links->nodes};
    bool has_room = components->order && components->start && components->height && s.mark &&
                    components->inner && s.path && (!guesses || s.ahead);
    if (has_room) {
        search_all(&s, skip_dangling);
    }
    free(s.path);
    free(s.ahead);
    return has_room ? PERRON_OK : PERRON_OUT_OF_MEMORY(error);
}

void perron_components_clear(perron_components *components) {
    free(components->order);
    free(components->start);
    free(components->height);
    free(components->level);
    free(components->inner);
    *components = (perron_components){0};
}
