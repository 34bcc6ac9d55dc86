#include "mpi/petsc.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "cli/console.h"
#include "cli/parse.h"
#include "mpi/world.h"

/* PETSc keeps these until it stops. */
static char **words;
static int word_count;

PetscErrorCode petsc_note_error(MPI_Comm comm, int line, const char *function, const char *file,
                                PetscErrorCode code, PetscErrorType type, const char *message,
                                void *context) {
    (void)comm, (void)line, (void)function, (void)file;
    if (type == PETSC_ERROR_INITIAL) {
        perron_error_set(context, "PETSc: %s",
                         code == PETSC_ERR_MEM ? "out of memory; use more machines" : message);
    }
    return code;
}

static PetscErrorCode end_job(MPI_Comm comm, int line, const char *function, const char *file,
                              PetscErrorCode code, PetscErrorType type, const char *message,
                              void *context) {
    (void)type, (void)context;
    perron_error error;
    petsc_note_error(comm, line, function, file, code, PETSC_ERROR_INITIAL, message, &error);
    world_abort(error.message);
}

/* Such as -ksp_type. Perron's own have two dashes, but for -h and -oFILE. */
static bool is_petsc_option(const char *word) {
    return word[0] == '-' && word[1] != '-' && strchr(word, '_') &&
           (word[1] != 'o' || strncmp(word, "-options_", strlen("-options_")) == 0);
}

/* In `-ksp_monitor links.txt`, PETSc would write its report over the graph. */
static perron_status check_value(const char *option, const char *value, perron_error *error) {
    struct stat file;
    const char *kind = strrchr(option, '_');
    return strcmp(kind, "_type") == 0 || strcmp(kind, "_file") == 0 || stat(value, &file) != 0 ||
                   !S_ISREG(file.st_mode)
               ? PERRON_OK
               : PERRON_FAIL(error, PERRON_BAD_INPUT,
                             "%s could write over the file %s; put PETSc's options after GRAPH",
                             option, value);
}

static perron_status take_options(int *argc, char **argv, perron_error *error) {
    perron_status status = PERRON_OK;
    int kept = 1;
    bool ended = false;
    for (int k = 1; !status && k < *argc; k++) {
        ended |= strcmp(argv[k], "--") == 0;
        if (ended || !is_petsc_option(argv[k])) {
            argv[kept++] = argv[k];
            continue;
        }
        if (cli_position("-ksp_rtol|-ksp_atol|-ksp_divtol|-ksp_max_it", argv[k]) >= 0) {
            return PERRON_FAIL(
                error, PERRON_BAD_INPUT,
                "%s is not supported; the bound decides when to stop, by --tol and --max-passes",
                argv[k]);
        }
        words[word_count++] = argv[k];
        if (k + 1 < *argc && argv[k + 1][0] != '-') {
            status = check_value(argv[k], argv[k + 1], error);
            words[word_count++] = argv[++k];
        }
    }
    argv[ *argc = kept] = NULL;
    return status;
}

/* The ranks have the cores. If PETSc's BLAS is OpenBLAS, each would use them all for its vectors.
 */
static void keep_to_one_thread(void) {
    void (*set_threads)(int) = NULL;
    *(void **)&set_threads = dlsym(RTLD_DEFAULT, "openblas_set_num_threads");
    if (set_threads && !getenv("OPENBLAS_NUM_THREADS")) {
        set_threads(1);
    }
}

perron_status petsc_start(int *argc, char **argv, perron_error *error) {
    keep_to_one_thread();
    MPI_Init(NULL, NULL);
    cli_mute(world_rank() > 0);
    words = world_allocate(*argc + 1, sizeof *words);
    words[word_count++] = argv[0];
    perron_status status = world_agree(take_options(argc, argv, error), 0, error);
    word_count = status ? 1 : word_count;
    PetscPushErrorHandler(end_job, NULL);
    PetscOptionsSetValue(NULL, "-no_signal_handler", NULL); /* a signal ends us as it does perron */
    PetscInitialize(&word_count, &words, NULL, NULL);
    return status;
}

void petsc_name_unused_options(void) {
    PetscInt count = 0;
    char **names = NULL;
    char **values = NULL;
    PetscOptionsLeftGet(NULL, &count, &names, &values);
    for (PetscInt k = 0; k < count; k++) {
        cli_say("perron-mpi: PETSc had no use for -%s", names[k]);
    }
    PetscOptionsLeftRestore(NULL, &count, &names, &values);
}

void petsc_stop(void) {
    PetscFinalize();
    MPI_Finalize();
    free(words);
}
