/* OpenBLAS maps a large buffer for each of its threads, and if that fails it tries again for ever.
 * So under a limit on address space, the room is checked first and the buffer taken at once. */
#include "solvers/lapack.h"

#include <stdbool.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include "core/machine.h"

#define LIBRARY_BYTES ((size_t)64 << 20)
#define THREAD_BYTES ((size_t)200 << 20) /* the buffer, a stack, and an arena of malloc's */

static bool address_space_is_limited(void) {
    struct rlimit limit;
    return getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
}

static bool room_for(size_t bytes) {
    void *room = mmap(NULL, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return room != MAP_FAILED && munmap(room, bytes) == 0;
}

/* Those that OpenBLAS starts as it loads. */
static size_t first_threads(void) {
    const char *setting = getenv("OPENBLAS_NUM_THREADS");
    long asked = setting ? strtol(setting, NULL, 10) : 0;
    return (size_t)(asked > 0 && asked < perron_cores() ? asked : perron_cores());
}

perron_status perron_load_blas(openblas_api *blas, perron_error *error) {
    if (!address_space_is_limited()) {
        return openblas_load(blas, error);
    }
    size_t bytes = LIBRARY_BYTES + first_threads() * THREAD_BYTES;
    if (!room_for(bytes)) {
        return PERRON_FAIL(error, PERRON_NO_MEMORY,
                           "OpenBLAS needs %zu MB more memory than is in use, which `ulimit -v` "
                           "does not leave; the solver auto does without it",
                           bytes >> 20);
    }
    perron_status status = openblas_load(blas, error);
    if (!status) { /* any factorisation takes the buffer, and keeps it */
        const lapack_int one = 1;
        blas->LAPACK_dgetrf(&one, &one, &(double){1}, &one, &(lapack_int){0}, &(lapack_int){0});
    }
    return status;
}

int perron_swap_blas_threads(const openblas_api *blas, int threads) {
    int before = blas->openblas_get_num_threads();
    if (before != threads) {
        blas->openblas_set_num_threads(threads);
    }
    return before;
}

/* A short factorisation loses more to waiting for a busy core than it can gain from that core. */
int perron_blas_threads_for(double flops, int threads) {
    return flops < 1e9 || address_space_is_limited() ? 1 : threads;
}
