/* Graphs: from arrays, from a name, and what Python may ask of one. */
#include "python/binding.h"

#include "perron/examples.h"
#include "perron/generate.h"
#include "perron/method.h"
#include "perron/open.h"

int py_to_graph(PyObject *capsule, void *graph) {
    return (*(perron_graph **)graph = PyCapsule_GetPointer(capsule, PY_GRAPH)) != NULL;
}

static void free_graph(PyObject *capsule) {
    perron_graph_free(PyCapsule_GetPointer(capsule, PY_GRAPH));
}

/* Ends a call that made a graph, and gives (capsule, nodes, links, dangling, summary). */
static PyObject *hand_over(py_call *call, perron_status status, perron_graph *graph,
                           const perron_summary *summary) {
    PyObject *capsule = py_finish(call, status) ? PyCapsule_New(graph, PY_GRAPH, free_graph) : NULL;
    if (!capsule) {
        perron_graph_free(graph);
        return NULL;
    }
    const perron_graph_info *info = perron_graph_describe(graph);
    perron_summary_line line = perron_summarise(graph, summary);
    return Py_BuildValue("NIKIN", capsule, info->nodes, (unsigned long long)info->links,
                         info->dangling, py_text(line.text));
}

static int to_options(PyObject *tuple, void *options) {
    int flags[5] = {0};
    int threads = 0;
    int parsed = PyArg_ParseTuple(tuple, "pppppi", &flags[0], &flags[1], &flags[2], &flags[3],
                                  &flags[4], &threads);
    *(perron_graph_options *)options = (perron_graph_options){.transpose = flags[0],
                                                              .undirected = flags[1],
                                                              .ignore_weights = flags[2],
                                                              .count_duplicates = flags[3],
                                                              .drop_self_loops = flags[4],
                                                              .threads = threads};
    return parsed;
}

/* `names` is a list of bytes, or None for numbers. */
static perron_status make_labels(py_call *call, PyObject *names, perron_labels **labels) {
    if (names == Py_None || call->raised) {
        return PERRON_OK;
    }
    perron_status status = perron_labels_text(labels, &call->error);
    for (Py_ssize_t k = 0; !status && k < PyList_Size(names); k++) {
        char *text = NULL;
        Py_ssize_t length = 0;
        if (PyBytes_AsStringAndSize(PyList_GetItem(names, k), &text, &length) < 0) {
            break;
        }
        status = perron_labels_append(*labels, text, (size_t)length, &call->error);
    }
    call->raised = PyErr_Occurred() != NULL;
    return status;
}

/* Writes out each entry's row, for a matrix in compressed rows. The caller frees *rows. */
static perron_status expand_rows(const uint64_t *start, const perron_edges *edges, uint32_t **rows,
                                 perron_error *error) {
    enum {
        STRIDE = 16 /* most rows take one write of this many, and so no mispredicted branch */
    };
    uint32_t *row = *rows = perron_allocate(edges->count + STRIDE, sizeof *row);
    if (!row) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    uint64_t begin = 0;
    for (uint32_t i = 0; i < edges->nodes; i++) {
        uint64_t end = i + 1 < edges->nodes ? start[i + 1] : edges->count;
        if (start[0] != 0 || end < begin || end > edges->count) {
            return PERRON_FAIL(error, PERRON_BAD_INPUT, "the matrix's indptr is out of order");
        }
        do {
            for (int k = 0; k < STRIDE; k++) {
                row[begin + k] = i;
            }
        } while ((begin += STRIDE) < end);
        begin = end;
    }
    return PERRON_OK;
}

static PyObject *build(PyObject *module, PyObject *arguments) {
    (void)module;
    perron_edges edges = {0};
    unsigned long long count = 0;
    PyObject *sources, *targets, *weights, *names;
    int compressed = 0;
    perron_graph_options options;
    if (!PyArg_ParseTuple(arguments, "IKOpOOOO&", &edges.nodes, &count, &sources, &compressed,
                          &targets, &weights, &names, to_options, &options)) {
        return NULL;
    }
    py_call call = {0};
    const uint64_t *start =
        compressed ? py_array(&call, sources, edges.nodes + 1ULL, sizeof *start) : NULL;
    edges.count = count;
    edges.source = compressed ? NULL : py_array(&call, sources, count, sizeof(uint32_t));
    edges.target = py_array(&call, targets, count, sizeof(uint32_t));
    edges.weight = py_array(&call, weights, count, sizeof(double));
    perron_labels *labels = NULL;
    perron_graph *graph = NULL;
    uint32_t *rows = NULL;
    perron_status status = make_labels(&call, names, &labels);
    py_leave(&call);
    if (!status && !call.raised && start) {
        status = expand_rows(start, &edges, &rows, &call.error);
        edges.source = rows;
    }
    if (!status && !call.raised) {
        status = perron_graph_new(&edges, labels, &options, &graph, &call.error);
    } else {
        perron_labels_free(labels);
    }
    free(rows);
    py_return(&call);
    return hand_over(&call, status, graph, NULL);
}

static PyObject *open_graph(PyObject *module, PyObject *arguments) {
    (void)module;
    const char *name = NULL;
    perron_read_options read = {0};
    int keep_unfetched = 0;
    int merge_duplicates = 0;
    if (!PyArg_ParseTuple(arguments, "yO&iiizzO&zpp", &name, to_options, &read.graph, &read.input,
                          &read.header, &read.sources, &read.columns, &read.weights, py_to_path,
                          &read.nodes, &read.encoding, &keep_unfetched, &merge_duplicates)) {
        return NULL;
    }
    const perron_site_options site = {keep_unfetched, merge_duplicates};
    perron_graph *graph = NULL;
    perron_summary summary;
    py_call call = {0};
    py_leave(&call);
    perron_status status = perron_open_graph(name, &read, &site, &graph, &summary, &call.error);
    py_return(&call);
    return hand_over(&call, status, graph, &summary);
}

static PyObject *generate(PyObject *module, PyObject *arguments) {
    (void)module;
    perron_recipe recipe = {0};
    unsigned long long seed = 0;
    int shuffle = 0;
    int weighted = 0;
    if (!PyArg_ParseTuple(arguments, "sidKpp", &recipe.family, &recipe.nodes, &recipe.degree, &seed,
                          &shuffle, &weighted)) {
        return NULL;
    }
    recipe.seed = seed;
    recipe.shuffle = shuffle;
    recipe.weighted = weighted;
    perron_graph *graph = NULL;
    py_call call = {0};
    py_leave(&call);
    perron_status status = perron_generate(&recipe, &graph, &call.error);
    py_return(&call);
    return hand_over(&call, status, graph, NULL);
}

static PyObject *labels(PyObject *module, PyObject *capsule) {
    (void)module;
    const perron_graph *graph = NULL;
    PyObject *list = py_to_graph(capsule, &graph) ? PyList_New(0) : NULL;
    for (uint32_t i = 0; list && i < perron_graph_nodes(graph); i++) {
        perron_label_buffer buffer;
        py_append(&list, py_text(perron_graph_label(graph, i, &buffer)));
    }
    return list;
}

static PyObject *find(PyObject *module, PyObject *arguments) {
    (void)module;
    const perron_graph *graph = NULL;
    const char *text = NULL;
    Py_ssize_t length = 0;
    if (!PyArg_ParseTuple(arguments, "O&s#", py_to_graph, &graph, &text, &length)) {
        return NULL;
    }
    py_call call = {0};
    uint32_t node = 0;
    perron_status status =
        perron_labels_find(perron_graph_labels(graph), text, (size_t)length, &node, &call.error);
    return py_finish(&call, status) ? PyLong_FromUnsignedLong(node) : NULL;
}

/* Copies of the arrays of <perron/links.h>. */
static PyObject *links(PyObject *module, PyObject *capsule) {
    (void)module;
    const perron_graph *graph = NULL;
    if (!py_to_graph(capsule, &graph)) {
        return NULL;
    }
    const perron_links *in = perron_graph_links(graph);
    return Py_BuildValue("y#y#y#", in->start, (Py_ssize_t)((in->nodes + 1) * sizeof *in->start),
                         in->source, (Py_ssize_t)(in->count * sizeof *in->source), in->weight,
                         (Py_ssize_t)(in->count * sizeof *in->weight));
}

static PyObject *examples(PyObject *module, PyObject *nothing) {
    (void)module, (void)nothing;
    PyObject *list = PyList_New(0);
    for (const perron_example *example = perron_examples(); list && example->name; example++) {
        py_append(&list, Py_BuildValue("ss", example->name, example->summary));
    }
    return list;
}

PyMethodDef py_graph_functions[] = {
    {"build", build, METH_VARARGS},       {"open_graph", open_graph, METH_VARARGS},
    {"generate", generate, METH_VARARGS}, {"labels", labels, METH_O},
    {"find", find, METH_VARARGS},         {"links", links, METH_O},
    {"examples", examples, METH_NOARGS},  {0},
};
