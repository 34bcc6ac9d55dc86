/* Follows a recipe: picks the family, then renumbers and weighs the links that it draws. */
#include <stdlib.h>
#include <strings.h>

#include "core/edge_list.h"
#include "experiments/generate/families.h"
#include "perron/method.h"

#define MAX_DEGREE 1e5

static double weight_between(uint64_t seed, uint64_t a, uint64_t b) {
    perron_random random = {~seed ^ (a < b ? a << 32 | b : b << 32 | a)};
    return 1 + perron_random_below(&random, 100);
}

void perron_draw_link(perron_drawing *drawing, uint32_t source, uint32_t target) {
    const perron_recipe *recipe = drawing->recipe;
    double weight = recipe->weighted ? weight_between(recipe->seed, source, target) : 1;
    if (drawing->new_id) {
        source = drawing->new_id[source];
        target = drawing->new_id[target];
    }
    drawing->stopped = drawing->stopped || !drawing->sink(drawing->context, source, target, weight);
}

static uint32_t *random_permutation(uint32_t count, uint64_t seed) {
    perron_random random = {~seed};
    uint32_t *order = perron_allocate(count, sizeof *order);
    for (uint32_t i = 0; order && i < count; i++) {
        uint32_t other = perron_random_below(&random, i + 1);
        order[i] = other < i ? order[other] : i;
        order[other] = i;
    }
    return order;
}

static const perron_family *family_of(const perron_recipe *recipe) {
    const perron_family *family = perron_families;
    while (family->name && strcasecmp(family->name, recipe->family) != 0) {
        family++;
    }
    return family;
}

perron_status perron_recipe_check(const perron_recipe *recipe, perron_error *error) {
    const perron_family *family = family_of(recipe);
    if (!family->name) {
        return PERRON_FAIL(error, PERRON_BAD_INPUT, "there is no kind of graph called '%.100s'",
                           recipe->family);
    }
    if (recipe->nodes == 0 || recipe->nodes > PERRON_MAX_NODES) {
        return PERRON_FAIL(error, PERRON_BAD_INPUT, "the number of nodes must be from 1 to %u",
                           PERRON_MAX_NODES);
    }
    if (!(recipe->degree >= 0 && recipe->degree <= MAX_DEGREE)) {
        return PERRON_FAIL(error, PERRON_BAD_INPUT, "the degree must be from 0 to %g", MAX_DEGREE);
    }
    if (recipe->degree > 0 && family->degree == 0) {
        return PERRON_FAIL(error, PERRON_BAD_INPUT, "the degree of a %s is set by its shape",
                           family->name);
    }
    return PERRON_OK;
}

perron_status perron_generate_links(const perron_recipe *recipe, perron_link_sink *sink,
                                    void *context, perron_error *error) {
    const perron_family *family = family_of(recipe);
    perron_status status = perron_recipe_check(recipe, error);
    if (status) {
        return status;
    }
    uint32_t *new_id = recipe->shuffle ? random_permutation(recipe->nodes, recipe->seed) : NULL;
    if (recipe->shuffle && !new_id) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    perron_drawing drawing = {.nodes = recipe->nodes,
                              .degree = recipe->degree > 0 ? recipe->degree : family->degree,
                              .random = {recipe->seed},
                              .recipe = recipe,
                              .new_id = new_id,
                              .sink = sink,
                              .context = context};
    family->draw(&drawing);
    free(new_id);
    return drawing.stopped ? PERRON_FAIL(error, PERRON_CANCELLED, "cancelled") : PERRON_OK;
}

typedef struct collection {
    bool weighted;
    perron_edge_list edges;
} collection;

static bool collect(void *context, uint32_t source, uint32_t target, double weight) {
    collection *links = context;
    if (links->weighted) {
        perron_edge_list_weigh(&links->edges, source, target, weight);
    } else {
        perron_edge_list_add(&links->edges, source, target, 1);
    }
    return !links->edges.failed;
}

perron_status perron_generate(const perron_recipe *recipe, perron_graph **graph,
                              perron_error *error) {
    *graph = NULL;
    collection links = {recipe->weighted};
    perron_status status = perron_generate_links(recipe, collect, &links, error);
    if (!status || links.edges.failed) {
        status = perron_edge_list_graph(&links.edges, recipe->nodes, NULL, graph, error);
    }
    perron_edge_list_clear(&links.edges);
    return status;
}
