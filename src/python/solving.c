/* Solvers, their runs and the ranking. */
#include "python/binding.h"

#include "perron/compare.h"
#include "perron/method.h"
#include "perron/ranking.h"
#include "perron/solvers.h"

#define SOLVER "perron.solver"

perron_problem py_problem(py_call *call, PyObject *tuple, const perron_graph *graph) {
    perron_problem problem = {0};
    PyObject *teleport = Py_None;
    PyObject *dangling = Py_None;
    int uniform = 0;
    call->raised = call->raised ||
                   !PyArg_ParseTuple(tuple, "dOOp", &problem.alpha, &teleport, &dangling, &uniform);
    problem.teleport = py_array(call, teleport, perron_graph_nodes(graph), sizeof(double));
    problem.dangling = py_array(call, dangling, perron_graph_nodes(graph), sizeof(double));
    problem.dangling_uniform = uniform;
    return problem;
}

int py_to_control(PyObject *tuple, void *control) {
    perron_control read = {.cancelled = py_cancelled};
    long long steps = -1;
    int parsed = PyArg_ParseTuple(tuple, "dddLii", &read.tolerance, &read.max_passes,
                                  &read.max_seconds, &steps, &read.rule, &read.norm);
    read.fixed_steps = steps >= 0;
    read.steps = steps >= 0 ? (uint64_t)steps : 0;
    *(perron_control *)control = read;
    return parsed;
}

/* A solver's capsule keeps its graph's alive, as its context. */
static void free_solver(PyObject *capsule) {
    perron_solver_free(PyCapsule_GetPointer(capsule, SOLVER));
    Py_XDECREF(PyCapsule_GetContext(capsule));
}

static PyObject *new_solver(PyObject *module, PyObject *arguments) {
    (void)module;
    const perron_graph *graph = NULL;
    const char *name = NULL;
    perron_settings settings = {0};
    if (!PyArg_ParseTuple(arguments, "O&si", py_to_graph, &graph, &name, &settings.threads)) {
        return NULL;
    }
    perron_entrant entrant;
    perron_solver *solver = NULL;
    py_call call = {0};
    py_leave(&call);
    perron_status status = perron_entrant_parse(name, &settings, &entrant, &call.error);
    if (!status) {
        status = perron_solver_new(graph, entrant.method, &entrant.settings, &solver, &call.error);
    }
    py_return(&call);
    PyObject *capsule =
        py_finish(&call, status) ? PyCapsule_New(solver, SOLVER, free_solver) : NULL;
    if (capsule) {
        PyCapsule_SetContext(capsule, Py_NewRef(PyTuple_GetItem(arguments, 0)));
    } else {
        perron_solver_free(solver);
    }
    return capsule;
}

typedef struct solving {
    py_call call; /* first, so that py_cancelled can share the context */
    PyObject *observer;
    uint32_t nodes;
} solving;

static void observe(void *context, const perron_iterate *at) {
    solving *job = context;
    if (job->call.raised) {
        return;
    }
    py_return(&job->call);
    PyObject *result = PyObject_CallFunction(
        job->observer, "(Kddddd)N", (unsigned long long)at->iteration, at->passes, at->seconds,
        at->error_bound, at->residual, at->step,
        PyMemoryView_FromMemory((char *)at->scores, (Py_ssize_t)(job->nodes * sizeof(double)),
                                PyBUF_READ));
    job->call.raised = !result || PyErr_CheckSignals() < 0;
    Py_XDECREF(result);
    py_leave(&job->call);
}

static PyObject *list_reports(const perron_report *reports, size_t count) {
    PyObject *list = PyList_New(0);
    for (const perron_report *r = reports; list && r < reports + count; r++) {
        py_append(&list, Py_BuildValue("szsdddKdd", perron_outcome_name(r->outcome), r->reason,
                                       r->method, r->tolerance, r->error_bound, r->residual,
                                       (unsigned long long)r->iterations, r->passes,
                                       r->setup_seconds + r->solve_seconds));
    }
    return list;
}

static PyObject *solve(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *capsule, *posed, *start, *out;
    perron_control control;
    solving job = {0};
    perron_solver *solver = NULL;
    const perron_graph *graph = NULL;
    if (!PyArg_ParseTuple(arguments, "OO!O&OOO", &capsule, &PyList_Type, &posed, py_to_control,
                          &control, &start, &out, &job.observer) ||
        !(solver = PyCapsule_GetPointer(capsule, SOLVER)) ||
        !py_to_graph(PyCapsule_GetContext(capsule), &graph)) {
        return NULL;
    }
    py_call *call = &job.call;
    size_t count = (size_t)PyList_Size(posed);
    job.nodes = perron_graph_nodes(graph);
    control.context = &job;
    control.trace = job.observer == Py_None ? NULL : observe;
    control.start = py_array(call, start, job.nodes, sizeof(double));
    double *scores = py_array(call, out, count * job.nodes, sizeof(double));
    perron_problem *problems = perron_allocate(count, sizeof *problems);
    perron_report *reports = perron_allocate(count, sizeof *reports);
    perron_status status = problems && reports ? PERRON_OK : PERRON_OUT_OF_MEMORY(&call->error);
    for (size_t k = 0; !status && k < count; k++) {
        problems[k] = py_problem(call, PyList_GetItem(posed, (Py_ssize_t)k), graph);
    }
    if (!status && !call->raised) {
        py_leave(call);
        status =
            perron_solve_many(solver, problems, count, &control, scores, reports, &call->error);
        py_return(call);
    }
    PyObject *list = py_finish(call, status) && reports ? list_reports(reports, count) : NULL;
    free(problems);
    free(reports);
    return list;
}

static PyObject *list_places(const perron_graph *graph, const perron_ranking *ranking) {
    PyObject *list = PyList_New(0);
    for (uint32_t k = 0; list && k < ranking->count; k++) {
        const perron_place *p = &ranking->places[k];
        py_append(&list, Py_BuildValue("IIdIIN", p->rank, p->node, p->score,
                                       perron_graph_in_degree(graph, p->node),
                                       perron_graph_out_degree(graph, p->node),
                                       PyBool_FromLong(k < ranking->proven)));
    }
    return list;
}

static PyObject *rank(PyObject *module, PyObject *arguments) {
    (void)module;
    const perron_graph *graph = NULL;
    PyObject *array = NULL;
    double bound = 0;
    uint32_t top = 0;
    if (!PyArg_ParseTuple(arguments, "O&OdI", py_to_graph, &graph, &array, &bound, &top)) {
        return NULL;
    }
    py_call call = {0};
    const double *scores = py_array(&call, array, perron_graph_nodes(graph), sizeof(double));
    perron_ranking ranking = {0};
    py_leave(&call);
    perron_status status =
        scores ? perron_rank(graph, scores, bound, top, &ranking, &call.error) : PERRON_OK;
    py_return(&call);
    PyObject *list = py_finish(&call, status) ? list_places(graph, &ranking) : NULL;
    perron_ranking_clear(&ranking);
    return list;
}

static PyObject *methods(PyObject *module, PyObject *nothing) {
    (void)module, (void)nothing;
    PyObject *list = PyList_New(0);
    for (const perron_method *const *method = perron_methods(); list && *method; method++) {
        py_append(&list, Py_BuildValue("ss", (*method)->name, (*method)->summary));
    }
    return list;
}

PyMethodDef py_solve_functions[] = {
    {"new_solver", new_solver, METH_VARARGS},
    {"solve", solve, METH_VARARGS},
    {"rank", rank, METH_VARARGS},
    {"methods", methods, METH_NOARGS},
    {0},
};
