/* Crawling and searching. */
#include "python/binding.h"

#include "parts.h"
#include "perron/crawl.h"
#include "perron/open.h"
#include "perron/search.h"

#if PERRON_HAS_WEB

typedef struct crawling {
    py_call call;       /* first, so that py_cancelled can share the context */
    PyObject *problems; /* a list of (URL, problem) */
} crawling;

static void note_problem(void *context, const perron_crawl_event *event) {
    crawling *job = context;
    if (event->problem && !job->call.raised) {
        py_return(&job->call);
        py_append(&job->problems,
                  Py_BuildValue("NN", py_text(event->url), py_text(event->problem)));
        job->call.raised = !job->problems;
        py_leave(&job->call);
    }
}

static PyObject *crawl(PyObject *module, PyObject *arguments) {
    (void)module;
    const char *start = NULL;
    const char *path = NULL;
    int retry = 0;
    crawling job = {0};
    perron_crawl_options options = {
        .progress = note_problem, .cancelled = py_cancelled, .context = &job};
    if (!PyArg_ParseTuple(arguments, "yyiiddp", &start, &path, &options.max_pages, &options.scope,
                          &options.delay, &options.timeout, &retry) ||
        !(job.problems = PyList_New(0))) {
        return NULL;
    }
    options.retry = retry;
    perron_crawl_counts counts = {0};
    py_leave(&job.call);
    perron_status status = perron_crawl(start, path, &options, &counts, &job.call.error);
    py_return(&job.call);
    if (!py_finish(&job.call, status)) {
        Py_XDECREF(job.problems);
        return NULL;
    }
    return Py_BuildValue("nnnnnnN", (Py_ssize_t)counts.pages, (Py_ssize_t)counts.redirects,
                         (Py_ssize_t)counts.failed, (Py_ssize_t)counts.skipped,
                         (Py_ssize_t)counts.outside, (Py_ssize_t)counts.queued, job.problems);
}

static PyObject *search(PyObject *module, PyObject *arguments) {
    (void)module;
    const char *name = NULL;
    int any = 0;
    perron_query query = {0};
    if (!PyArg_ParseTuple(arguments, "yspii", &name, &query.words, &any, &query.order,
                          &query.top)) {
        return NULL;
    }
    query.any = any;
    perron_site *site = NULL;
    perron_hits found = {0};
    py_call call = {0};
    py_leave(&call);
    perron_status status = perron_open_site(name, &site, &call.error);
    status = status ? status : perron_search(site, &query, &found, &call.error);
    perron_site_close(site);
    py_return(&call);
    PyObject *list = py_finish(&call, status) ? PyList_New(0) : NULL;
    for (uint32_t k = 0; list && k < found.count; k++) {
        const perron_hit *hit = &found.hits[k];
        py_append(&list,
                  Py_BuildValue("INNdddN", hit->rank, py_text(hit->page), py_text(hit->title),
                                hit->score, hit->text, hit->pagerank, py_text(hit->snippet)));
    }
    perron_hits_clear(&found);
    return list;
}

PyMethodDef py_web_functions[] = {
    {"crawl", crawl, METH_VARARGS},
    {"search", search, METH_VARARGS},
    {0},
};

int py_add_web_names(PyObject *module) {
    return py_add_names(module, "SCOPES", perron_scope_names) < 0
               ? -1
               : py_add_names(module, "ORDERS", perron_search_order_names);
}

#else

/* The module's __getattr__, which Python calls for a name that it lacks. */
static PyObject *refuse(PyObject *module, PyObject *name) {
    (void)module;
    return PyErr_Format(PyExc_AttributeError, "there is no %R: %s", name, PERRON_WITHOUT_WEB);
}

PyMethodDef py_web_functions[] = {{"__getattr__", refuse, METH_O}, {0}};

int py_add_web_names(PyObject *module) {
    (void)module;
    return 0;
}

#endif
