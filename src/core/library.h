/* Heavy libraries are loaded when a call first needs them, so that nothing else pays for their
 * start-up. A user lists the functions that it calls once:
 *
 *     #define FUNCTIONS(X) X(LAPACKE_dgetrf) X(LAPACKE_dgetrs)
 *     PERRON_LIBRARY(lapacke, LAPACKE, FUNCTIONS)
 *
 * That declares `lapacke_api`, a struct of pointers with those names and the header's types, and
 * `lapacke_load(&api, error)` to fill it. LAPACKE is the library's name in cmake/Parts.cmake. */
#ifndef PERRON_CORE_LIBRARY_H
#define PERRON_CORE_LIBRARY_H

#include <stddef.h>

#include "parts.h"
#include "perron/status.h"

/* Fills `functions`, a struct of function pointers, from `names`, which ends in NULL. The library
 * stays loaded. If `file` cannot be loaded, the system looks for its name in the usual places.
 * `package` is what the error tells the user to install. */
perron_status perron_library_load(const char *file, const char *package, const char *const *names,
                                  void *functions, perron_error *error);

#define PERRON_LIBRARY_POINTER(function) __typeof__(function) *(function);
#define PERRON_LIBRARY_QUOTE(function) #function,
#define PERRON_LIBRARY_NAME(function) PERRON_LIBRARY_QUOTE(function) /* a header may rename it */

#define PERRON_LIBRARY(name, NAME, FUNCTIONS)                                                      \
    typedef struct {                                                                               \
        FUNCTIONS(PERRON_LIBRARY_POINTER)                                                          \
    } name##_api;                                                                                  \
    static inline perron_status name##_load(name##_api *api, perron_error *error) {                \
        static const char *const names[] = {FUNCTIONS(PERRON_LIBRARY_NAME) NULL};                  \
        return perron_library_load(PERRON_##NAME##_FILE, PERRON_##NAME##_PACKAGE, names, api,      \
                                   error);                                                         \
    }

#endif
