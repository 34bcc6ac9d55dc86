/* compare, explain and the playground. Each writes to a file what the program would. */
#include "python/binding.h"

#include "experiments/compare/table.h"
#include "experiments/explain/explain.h"
#include "io/write/output.h"
#include "perron/method.h"
#include "perron/view.h"

/* `list` holds tuples (name, graph, problem, start). */
static void read_subjects(py_call *call, PyObject *list, perron_subject *subjects) {
    for (Py_ssize_t k = 0; !call->raised && k < PyList_Size(list); k++) {
        perron_subject *subject = &subjects[k];
        PyObject *problem, *start;
        call->raised = !PyArg_ParseTuple(PyList_GetItem(list, k), "sO&OO", &subject->name,
                                         py_to_graph, &subject->graph, &problem, &start);
        if (!call->raised) {
            subject->problem = py_problem(call, problem, subject->graph);
            subject->start =
                py_array(call, start, perron_graph_nodes(subject->graph), sizeof(double));
        }
    }
}

static perron_status read_entrants(py_call *call, PyObject *names, const perron_settings *settings,
                                   perron_entrant *entrants) {
    perron_status status = PERRON_OK;
    for (Py_ssize_t k = 0; !status && !call->raised && k < PyList_Size(names); k++) {
        const char *name = NULL;
        call->raised = !PyArg_Parse(PyList_GetItem(names, k), "s", &name);
        if (!call->raised) {
            status = perron_entrant_parse(name, settings, &entrants[k], &call->error);
        }
    }
    return status;
}

static perron_status write_comparison(const perron_plan *plan, bool traced, const char *path,
                                      perron_error *error) {
    perron_comparison *comparison = NULL;
    perron_writer *writer = NULL;
    perron_status status = perron_compare(plan, &comparison, error);
    if (!status && !(status = perron_writer_open(path, PERRON_WRITE_JSON, &writer, error))) {
        perron_write_comparison(writer, comparison);
        status = traced ? perron_write_trace(writer, comparison, error) : PERRON_OK;
    }
    perron_comparison_free(comparison);
    return perron_writer_close(writer, status, error);
}

static PyObject *compare(PyObject *module, PyObject *arguments) {
    (void)module;
    const char *path = NULL;
    PyObject *cases, *alphas, *names;
    Py_ssize_t alpha_count = 0;
    int traced = 0;
    perron_plan plan = {0};
    if (!PyArg_ParseTuple(arguments, "sO!OnO!O&iip", &path, &PyList_Type, &cases, &alphas,
                          &alpha_count, &PyList_Type, &names, py_to_control, &plan.control,
                          &plan.settings.threads, &plan.repeats, &traced)) {
        return NULL;
    }
    py_call call = {0};
    plan.control.context = &call;
    plan.alpha_count = (size_t)alpha_count;
    plan.alphas = py_array(&call, alphas, plan.alpha_count, sizeof(double));
    plan.subject_count = (size_t)PyList_Size(cases);
    plan.entrant_count = (size_t)PyList_Size(names);
    perron_subject *subjects = perron_allocate(plan.subject_count, sizeof *subjects);
    perron_entrant *entrants = perron_allocate(plan.entrant_count, sizeof *entrants);
    plan.subjects = subjects;
    plan.entrants = entrants;
    perron_status status = subjects && entrants
                               ? read_entrants(&call, names, &plan.settings, entrants)
                               : PERRON_OUT_OF_MEMORY(&call.error);
    if (!status) {
        read_subjects(&call, cases, subjects);
    }
    if (!status && !call.raised) {
        py_leave(&call);
        status = write_comparison(&plan, traced, path, &call.error);
        py_return(&call);
    }
    free(subjects);
    free(entrants);
    return py_finish(&call, status) ? Py_NewRef(Py_None) : NULL;
}

static PyObject *explain(PyObject *module, PyObject *arguments) {
    (void)module;
    const char *path = NULL;
    const char *format = NULL;
    const perron_graph *graph = NULL;
    PyObject *posed, *start;
    int calculation, steps, node, top, exact;
    perron_explain_options options = {0};
    if (!PyArg_ParseTuple(arguments, "ssO&OOpiiiip", &path, &format, py_to_graph, &graph, &posed,
                          &start, &calculation, &options.method, &steps, &node, &top, &exact)) {
        return NULL;
    }
    py_call call = {0};
    const perron_problem problem = py_problem(&call, posed, graph);
    const uint32_t chosen = (uint32_t)node;
    options.calculation = calculation;
    options.steps = (uint64_t)steps;
    options.start = py_array(&call, start, perron_graph_nodes(graph), sizeof(double));
    options.node = chosen < perron_graph_nodes(graph) ? &chosen : NULL;
    options.top = (uint64_t)top;
    options.exact = exact;
    options.latex = strcmp(format, "latex") == 0;
    perron_write_format kind = strcmp(format, "json") == 0 ? PERRON_WRITE_JSON : PERRON_WRITE_TABLE;
    perron_writer *writer = NULL;
    perron_status status = PERRON_OK;
    py_leave(&call);
    if (!call.raised && !(status = perron_writer_open(path, kind, &writer, &call.error))) {
        status = perron_explain(graph, &problem, &options, writer, &call.error);
        status = perron_writer_close(writer, status, &call.error);
    }
    py_return(&call);
    return py_finish(&call, status) ? Py_NewRef(Py_None) : NULL;
}

static PyObject *view(PyObject *module, PyObject *arguments) {
    (void)module;
    const char *path = NULL;
    const perron_graph *graph = NULL;
    PyObject *posed = NULL;
    perron_view_options options = {0};
    if (!PyArg_ParseTuple(arguments, "yO&Ossi", &path, py_to_graph, &graph, &posed, &options.title,
                          &options.summary, &options.top)) {
        return NULL;
    }
    py_call call = {0};
    const perron_problem problem = py_problem(&call, posed, graph);
    perron_output output;
    perron_status status = PERRON_OK;
    py_leave(&call);
    if (!call.raised && !(status = perron_output_open(path, &output, &call.error))) {
        status = perron_view(graph, &problem, &options, output.stream, NULL, &call.error);
        status = perron_output_close(&output, status, &call.error);
    }
    py_return(&call);
    return py_finish(&call, status) ? Py_NewRef(Py_None) : NULL;
}

PyMethodDef py_lab_functions[] = {
    {"view", view, METH_VARARGS},
    {"compare", compare, METH_VARARGS},
    {"explain", explain, METH_VARARGS},
    {0},
};
