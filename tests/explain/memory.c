/* An explanation that runs out of memory says so. */
#include "experiments/explain/explain.h"
#include "tests/conformance/allocator.h"
#include "tests/conformance/checks.h"
#include "tests/conformance/specimen.h"

typedef struct request {
    const specimen *specimen;
    perron_write_format format;
    bool latex;
} request;

static perron_status explain(const void *context, perron_error *error) {
    const request *r = context;
    const perron_explain_options options = {.calculation = true,
                                            .steps = 1,
                                            .start = r->specimen->problem.teleport,
                                            .node = &(uint32_t){1},
                                            .top = 2,
                                            .exact = true,
                                            .latex = r->latex};
    perron_graph *graph = NULL;
    perron_writer *writer = NULL;
    perron_status status = specimen_build(r->specimen, &graph, error);
    if (!status && !(status = perron_writer_open("/dev/null", r->format, &writer, error))) {
        status = perron_explain(graph, &r->specimen->problem, &options, writer, error);
    }
    perron_graph_free(graph);
    return perron_writer_close(writer, status, error);
}

static void each_allocation_may_fail(void **state) {
    (void)state;
    specimen graphs[] = {specimen_parse("ab ba bc"), specimen_parse("ab ba bc cd z")};
    for (specimen *s = graphs; s < graphs + COUNT(graphs); s++) {
        s->problem.teleport = specimen_vector(s, &(perron_random){1});
        fail_each_allocation(explain, &(request){s, PERRON_WRITE_TABLE});
        fail_each_allocation(explain, &(request){s, PERRON_WRITE_TABLE, .latex = true});
        fail_each_allocation(explain, &(request){s, PERRON_WRITE_JSON});
        specimen_clear(s);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_allocation_may_fail)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
