#include "experiments/report/provenance.h"

#include <SuiteSparse_config.h>
#include <string.h>
#include <sys/utsname.h>
#include <time.h>

#include "core/machine.h"
#include "experiments/report/gnuplot.h"
#include "parts.h"
#include "solvers/lapack.h"

#define IDENTITY_FUNCTIONS(X) X(openblas_get_config) X(openblas_get_corename)
PERRON_LIBRARY(identity, OPENBLAS, IDENTITY_FUNCTIONS)

#ifdef __clang__
#define COMPILER __VERSION__
#else
#define COMPILER "GCC " __VERSION__
#endif

/* As a POSIX shell would need it typed. */
static void write_word(FILE *out, const char *word) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                "0123456789+,-./:=_";
    if (*word && !word[strspn(word, plain)]) {
        fprintf(out, " %s", word);
        return;
    }
    fputs(" '", out);
    for (const char *c = word; *c; c++) {
        fprintf(out, *c == '\'' ? "'\\%c'" : "%c", *c);
    }
    fputc('\'', out);
}

static void write_processor(FILE *out) {
    FILE *cpus = fopen("/proc/cpuinfo", "re");
    char line[256];
    while (cpus && fgets(line, sizeof line, cpus)) {
        if (strncmp(line, "model name", strlen("model name")) == 0 && strchr(line, ':')) {
            fprintf(out, "processor%s", strchr(line, ':'));
            break;
        }
    }
    if (cpus) {
        (void)fclose(cpus);
    }
}

static void write_machine(FILE *out, const perron_plan *plan) {
    write_processor(out);
    int threads = plan->settings.threads;
    fprintf(out, "cores: %d\nthreads: %d\nmemory: %.1f GB\n", perron_cores(),
            threads ? threads : perron_cores(), perron_memory_limit() / 1e9);
    struct utsname system;
    if (uname(&system) == 0) {
        fprintf(out, "system: %s %s %s\n", system.sysname, system.release, system.machine);
    }
}

perron_status perron_write_provenance(FILE *out, const perron_plan *plan, char *const *command,
                                      perron_error *error) {
    identity_api blas;
    perron_gnuplot_words gnuplot;
    perron_status status = identity_load(&blas, error);
    if (status || (status = perron_gnuplot_version(&gnuplot, error))) {
        return status;
    }
    if (command) {
        fputs("command:", out);
        for (char *const *word = command; *word; word++) {
            write_word(out, *word);
        }
        fputc('\n', out);
    }
    char date[32] = "";
    struct tm now;
    if (gmtime_r(&(time_t){time(NULL)}, &now) && strftime(date, sizeof date, "%F %R UTC", &now)) {
        fprintf(out, "date: %s\n", date);
    }
    fprintf(out, "perron: %s, built by %s\n", PERRON_VERSION, COMPILER);
    fprintf(out, "BLAS: %s\nBLAS kernel: %s\n", blas.openblas_get_config(),
            blas.openblas_get_corename());
    fprintf(out, "SuiteSparse: %d.%d.%d\nfigures: %s\n", SUITESPARSE_MAIN_VERSION,
            SUITESPARSE_SUB_VERSION, SUITESPARSE_SUBSUB_VERSION, gnuplot.text);
    write_machine(out, plan);
    return PERRON_OK;
}
