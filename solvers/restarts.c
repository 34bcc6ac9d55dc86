#include "solvers/restarts.h"

#include <float.h>
#include <limits.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

/* The numbers in dnaupd's interface, with indices from 0. */
enum {
    START = 0,
    NEW_DIRECTION = -1,
    PRODUCT = 1,
    SHIFTS = 3,
};
enum {
    OWN_SHIFTS = 0,
    MAX_RESTARTS = 2,
    BLOCK_SIZE = 3,
    MODE = 6,
    SHIFT_COUNT = 7,
};
enum {
    OPERAND = 0,
    RESULT = 1,
    HESSENBERG = 4,
    RITZ_REAL = 5,
    RITZ_IMAGINARY = 6,
    RITZ_ERROR = 7,
    SHIFT_LIST = 13,
};

enum {
    LEAST_SIZE = 3
};

static pthread_mutex_t arpack_lock = PTHREAD_MUTEX_INITIALIZER;

static size_t work_size(size_t k) {
    return 3 * k * (k + 2);
}

perron_status perron_restarts_new(size_t nodes, size_t k, perron_restarts *process,
                                  perron_error *error) {
    size_t n = nodes < LEAST_SIZE ? LEAST_SIZE : nodes;
    k = k < LEAST_SIZE ? LEAST_SIZE : k < n ? k : n;
    *process = (perron_restarts){.n = n, .k = k};
    if (3 * n > INT_MAX || work_size(k) > INT_MAX) {
        return PERRON_FAIL(error, PERRON_TOO_BIG, "that is too large for ARPACK's 32-bit indices");
    }
    process->basis = perron_allocate((k + 4) * n + work_size(k), sizeof(double));
    if (!process->basis) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    process->remainder = process->basis + k * n;
    process->vectors = process->remainder + n;
    process->work = process->vectors + 3 * n;
    perron_status status = perron_load_blas(&process->blas, error);
    return status ? status : arpack_load(&process->api, error);
}

void perron_restarts_clear(perron_restarts *process) {
    free(process->basis);
    *process = (perron_restarts){0};
}

void perron_restarts_begin(perron_restarts *process, const char *which, const double *start,
                           size_t nodes) {
    pthread_mutex_lock(&arpack_lock);
    process->blas_threads = perron_swap_blas_threads(&process->blas, 1);
    process->which = which;
    process->under_way = false;
    process->random = (perron_random){0};
    process->request = START;
    process->info = 1; /* a start is given */
    /* ARPACK pauses at a restart only to ask for shifts, so we give it those that it would use. */
    process->parameters[OWN_SHIFTS] = 0;
    process->parameters[MAX_RESTARTS] = INT_MAX - 1;
    process->parameters[BLOCK_SIZE] = 1;
    process->parameters[MODE] = 1; /* a plain eigenproblem */
    memset(process->remainder, 0, process->n * sizeof *start);
    memcpy(process->remainder, start, nodes * sizeof *start);
}

void perron_restarts_end(perron_restarts *process) {
    perron_swap_blas_threads(&process->blas, process->blas_threads);
    pthread_mutex_unlock(&arpack_lock);
}

static double *in_work(const perron_restarts *process, int pointer) {
    return process->work + process->pointers[pointer] - 1;
}

/* The unwanted Ritz values, which ARPACK has sorted to the front. */
static void give_exact_shifts(const perron_restarts *process) {
    size_t count = (size_t)process->parameters[SHIFT_COUNT];
    memcpy(in_work(process, SHIFT_LIST), process->real, count * sizeof(double));
    memcpy(in_work(process, SHIFT_LIST) + count, process->imaginary, count * sizeof(double));
}

static void give_product(const perron_restarts *process, const perron_equation *equation) {
    size_t nodes = equation->links->nodes;
    double *result = process->vectors + process->pointers[RESULT] - 1;
    perron_apply_google(equation, process->vectors + process->pointers[OPERAND] - 1, result);
    memset(result + nodes, 0, (process->n - nodes) * sizeof *result);
}

/* When the basis closes under G, ARPACK asks for G times a random vector of its own, whose seed
 * runs on from one solve to the next. Any vector will do, and ours repeats. */
static void give_new_direction(perron_restarts *process) {
    double *result = process->vectors + process->pointers[RESULT] - 1;
    for (size_t i = 0; i < process->n; i++) {
        result[i] = perron_random_unit(&process->random) - 0.5;
    }
}

static void call_arpack(perron_restarts *process) {
    a_int n = (a_int)process->n;
    a_int k = (a_int)process->k;
    process->api.dnaupd_c(&process->request, "I", n, process->which, k / 2, DBL_EPSILON,
                          process->remainder, k, process->basis, n, process->parameters,
                          process->pointers, process->vectors, process->work,
                          (a_int)work_size(process->k), &process->info);
}

perron_pause perron_restarts_advance(perron_restarts *process, const perron_equation *equation) {
    if (process->request == SHIFTS) {
        give_exact_shifts(process);
    }
    call_arpack(process);
    while (process->request == NEW_DIRECTION && process->under_way) {
        give_new_direction(process);
        call_arpack(process);
    }
    if (process->request == PRODUCT || process->request == NEW_DIRECTION) {
        process->under_way = true;
        give_product(process, equation);
        return PERRON_AFTER_PRODUCT;
    }
    if (process->info < 0) {
        return PERRON_BROKEN;
    }
    process->hessenberg = in_work(process, HESSENBERG);
    process->real = in_work(process, RITZ_REAL);
    process->imaginary = in_work(process, RITZ_IMAGINARY);
    process->ritz_error = in_work(process, RITZ_ERROR);
    return process->request == SHIFTS ? PERRON_AT_RESTART : PERRON_AT_END;
}
