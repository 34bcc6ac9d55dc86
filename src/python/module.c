/* The module, and how its calls leave the interpreter, hear Ctrl-C and fail. */
#include "python/binding.h"

#include "core/machine.h"
#include "parts.h"
#include "perron/read.h"

/* Taking the interpreter back can mean waiting for another thread, so it is done seldom. */
#define POLL_SECONDS 0.05

void py_leave(py_call *call) {
    call->next_poll = perron_seconds() + POLL_SECONDS;
    call->thread = PyEval_SaveThread();
}

void py_return(py_call *call) {
    PyEval_RestoreThread(call->thread);
}

bool py_cancelled(void *context) {
    py_call *call = context;
    if (!call->raised && perron_seconds() >= call->next_poll) {
        py_return(call);
        call->raised = PyErr_CheckSignals() < 0;
        py_leave(call);
    }
    return call->raised;
}

static PyObject *exception_for(perron_status status) {
    switch (status) {
    case PERRON_BAD_INPUT:
    case PERRON_TOO_BIG:
    case PERRON_NOT_APPLICABLE:
        return PyExc_ValueError;
    case PERRON_NO_MEMORY:
        return PyExc_MemoryError;
    case PERRON_IO_FAILED:
        return PyExc_OSError;
    default:
        return PyExc_RuntimeError;
    }
}

bool py_finish(py_call *call, perron_status status) {
    Py_CLEAR(call->held);
    if (status && !call->raised) {
        PyObject *message = py_text(call->error.message);
        if (message) {
            PyErr_SetObject(exception_for(status), message);
            Py_DECREF(message);
        }
    }
    return !status && !call->raised;
}

void *py_array(py_call *call, PyObject *array, size_t count, size_t item_size) {
    if (array == Py_None || call->raised) {
        return NULL;
    }
    Py_buffer view;
    call->raised = PyObject_GetBuffer(array, &view, PyBUF_C_CONTIGUOUS) < 0;
    if (call->raised) {
        return NULL;
    }
    if ((size_t)view.itemsize == item_size && (size_t)view.len / item_size == count) {
        call->held = call->held ? call->held : PyList_New(0);
        py_append(&call->held, PyMemoryView_FromObject(array));
    } else {
        PyErr_Format(PyExc_ValueError, "expected an array of %zu items of %zu bytes", count,
                     item_size);
    }
    void *memory = view.buf;
    PyBuffer_Release(&view);
    call->raised = PyErr_Occurred() != NULL;
    return call->raised ? NULL : memory;
}

int py_to_path(PyObject *bytes, void *path) {
    *(char **)path = NULL;
    return bytes == Py_None || PyBytes_AsStringAndSize(bytes, path, NULL) == 0;
}

PyObject *py_text(const char *text) {
    return text ? PyUnicode_DecodeUTF8(text, (Py_ssize_t)strlen(text), "backslashreplace")
                : Py_NewRef(Py_None);
}

void py_append(PyObject **list, PyObject *item) {
    if (*list && (!item || PyList_Append(*list, item) < 0)) {
        Py_CLEAR(*list);
    }
    Py_XDECREF(item);
}

int py_add_names(PyObject *module, const char *key, const char *const *names) {
    PyObject *list = PyList_New(0);
    for (; list && *names; names++) {
        py_append(&list, py_text(*names));
    }
    int result = PyModule_AddObjectRef(module, key, list);
    Py_XDECREF(list);
    return result;
}

PyMODINIT_FUNC PyInit__core(void);

PyMODINIT_FUNC PyInit__core(void) {
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "perron._core"};
    PyObject *module = PyModule_Create(&definition);
    if (module &&
        (PyModule_AddFunctions(module, py_graph_functions) ||
         PyModule_AddFunctions(module, py_solve_functions) ||
         PyModule_AddFunctions(module, py_lab_functions) ||
         PyModule_AddFunctions(module, py_web_functions) ||
         PyModule_AddStringConstant(module, "VERSION", PERRON_VERSION) ||
         py_add_names(module, "INPUTS", perron_input_names) ||
         py_add_names(module, "HEADERS", perron_header_names) ||
         py_add_names(module, "SOURCES", perron_sources_names) || py_add_web_names(module))) {
        Py_CLEAR(module);
    }
    return module;
}
