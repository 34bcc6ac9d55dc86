/* How calls fail. The library never prints or exits: it returns a status and fills the caller's
 * perron_error, which may be NULL. */
#ifndef PERRON_STATUS_H
#define PERRON_STATUS_H

#ifdef __cplusplus
#define PERRON_BEGIN_DECLS extern "C" {
#define PERRON_END_DECLS }
#elif defined(PERRON_EXPORTING) /* the shared library exports these declarations, and no others */
#define PERRON_BEGIN_DECLS _Pragma("GCC visibility push(default)")
#define PERRON_END_DECLS _Pragma("GCC visibility pop")
#else
#define PERRON_BEGIN_DECLS
#define PERRON_END_DECLS
#endif

PERRON_BEGIN_DECLS

typedef enum perron_status {
    PERRON_OK = 0,
    PERRON_BAD_INPUT,      /* a graph, vector or option that makes no sense */
    PERRON_NO_MEMORY,      /* an allocation failed */
    PERRON_TOO_BIG,        /* refused before starting: past a limit of size, memory or time */
    PERRON_NOT_APPLICABLE, /* the method cannot solve this kind of problem */
    PERRON_UNAVAILABLE,    /* a library or program that the call needs is not installed */
    PERRON_IO_FAILED,      /* reading or writing failed */
    PERRON_FAILED,         /* a numerical library gave up */
    PERRON_CANCELLED,      /* the caller asked to stop */
    PERRON_NOT_CONVERGED,  /* perron_pagerank only: the scores miss the tolerance */
} perron_status;

typedef struct perron_error {
    char message[1024];
} perron_error;

/* Writes a message to `error`, as printf would. */
void perron_error_set(perron_error *error, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* `return PERRON_FAIL(error, PERRON_BAD_INPUT, "...", ...);` */
#define PERRON_FAIL(error, status, ...) (perron_error_set((error), __VA_ARGS__), (status))
#define PERRON_OUT_OF_MEMORY(error) PERRON_FAIL((error), PERRON_NO_MEMORY, "out of memory")

PERRON_END_DECLS
#endif
