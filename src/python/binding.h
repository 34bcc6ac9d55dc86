/* What the files of the extension, perron._core, share. Its signatures are in perron/_core.pyi.
 * The Python layer shapes the arguments; this one only checks that memory is what it should be. */
#ifndef PERRON_PYTHON_BINDING_H
#define PERRON_PYTHON_BINDING_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <stdlib.h>
#include <string.h>

#include "perron/solve.h"

#define PY_GRAPH "perron.graph" /* the name of a graph's capsule */

extern PyMethodDef py_graph_functions[], py_solve_functions[], py_lab_functions[],
    py_web_functions[];

/* A stretch of work during which other Python threads run. It also keeps the arrays that the work
 * uses from being freed or resized. */
typedef struct py_call {
    PyThreadState *thread;
    double next_poll;
    bool raised;    /* by a signal handler or a callback */
    PyObject *held; /* a list of memoryviews, or NULL */
    perron_error error;
} py_call;

/* Give up and take back the interpreter. No Python object may be touched between them. */
void py_leave(py_call *call);
void py_return(py_call *call);

/* For the library's `cancelled`, with a py_call as the context: runs the signal handlers. */
bool py_cancelled(void *context);

/* Lets go of the arrays. Returns false, with an exception set, if the call failed in any way. */
bool py_finish(py_call *call, perron_status status);

/* The memory of a contiguous array of `count` items, or NULL for None. Sets call->raised, and
 * returns NULL, if it is anything else. */
void *py_array(py_call *call, PyObject *array, size_t count, size_t item_size);

/* Reads the tuple (alpha, teleport, dangling, dangling_uniform), or sets call->raised. */
perron_problem py_problem(py_call *call, PyObject *tuple, const perron_graph *graph);

/* Converters for "O&". A path lives as long as the bytes that gave it; None gives NULL. */
int py_to_graph(PyObject *capsule, void *graph);
int py_to_control(PyObject *tuple, void *control);
int py_to_path(PyObject *bytes, void *path);

/* Text from the library, which may quote bytes that are not UTF-8. NULL gives None. */
PyObject *py_text(const char *text);

/* Appends `item` and drops the reference to it. On failure, *list becomes NULL. */
void py_append(PyObject **list, PyObject *item);

/* Adds the names of an enum's values, so that Python need not repeat them. Fails with -1. */
int py_add_names(PyObject *module, const char *key, const char *const *names);
int py_add_web_names(PyObject *module);

#endif
