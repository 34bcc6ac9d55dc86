#include "core/library.h"

#include <dlfcn.h>
#include <string.h>

perron_status perron_library_load(const char *file, const char *package, const char *const *names,
                                  void *functions, perron_error *error) {
    const int mode = RTLD_LAZY | RTLD_LOCAL | RTLD_NODELETE;
    void *library = dlopen(file, mode);
    if (!library) { /* such as on another machine than the one that built this */
        library = dlopen(basename(file), mode);
    }
    if (!library) {
        return PERRON_FAIL(error, PERRON_UNAVAILABLE, "%s; this needs the package %s", dlerror(),
                           package);
    }
    perron_status status = PERRON_OK;
    for (size_t k = 0; names[k] && !status; k++) {
        void *function = dlsym(library, names[k]);
        memcpy((char *)functions + k * sizeof function, &function, sizeof function);
        if (!function) {
            status = PERRON_FAIL(error, PERRON_UNAVAILABLE, "%s has no function %s; reinstall %s",
                                 file, names[k], package);
        }
    }
    dlclose(library);
    return status;
}
