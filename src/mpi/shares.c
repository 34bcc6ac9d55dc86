/* The files are laid end to end, and cut into equal lengths. */
#include "mpi/shares.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "experiments/examples/name.h"
#include "mpi/world.h"

/* A cut moves by up to this part of a rank's length to fall between two files, because ranks that
 * share a compressed file must each unpack all of it. */
#define SLACK 0.125

perron_status shares_measure(const char *path, double *size, perron_error *error) {
    struct stat file = {0};
    bool special = strcmp(path, "-") == 0 || perron_example_name(path);
    if (!special && stat(path, &file) != 0) {
        return PERRON_FAIL(error, PERRON_IO_FAILED, "%s: %s", path, strerror(errno));
    }
    *size = (double)file.st_size + 1; /* so that an empty file has a reader too */
    return S_ISREG(file.st_mode)
               ? PERRON_OK
               : PERRON_FAIL(error, PERRON_BAD_INPUT,
                             "%s: standard input, pipes, folders and examples are not supported; "
                             "name files that every rank can open",
                             path);
}

/* Where a rank's length begins. File k runs from starts[k] to starts[k + 1]. */
static double cut_for(int rank, const double *starts, size_t files) {
    double length = starts[files] / world_size();
    double cut = rank * length;
    double nearest = 0;
    for (size_t k = 1; k <= files; k++) {
        nearest = fabs(starts[k] - cut) < fabs(nearest - cut) ? starts[k] : nearest;
    }
    return fabs(nearest - cut) <= SLACK * length ? nearest : cut;
}

static double fraction(double cut, const double *start) {
    return fmin(fmax((cut - start[0]) / (start[1] - start[0]), 0), 1);
}

perron_status shares_deal(const cli_list *paths, perron_share *shares, perron_error *error) {
    size_t files = paths->count;
    double *starts = world_allocate(files + 1, sizeof *starts);
    perron_status status = PERRON_OK;
    for (size_t k = 0; world_rank() == 0 && !status && k < files; k++) {
        status = shares_measure(paths->items[k], &starts[k + 1], error);
        starts[k + 1] += starts[k];
    }
    if (!(status = world_agree(status, 0, error))) {
        MPI_Bcast(starts, (int)files + 1, MPI_DOUBLE, 0, WORLD);
        double begin = cut_for(world_rank(), starts, files);
        double end = cut_for(world_rank() + 1, starts, files);
        for (size_t k = 0; k < files; k++) {
            shares[k] = (perron_share){paths->items[k], fraction(begin, starts + k),
                                       fraction(end, starts + k)};
        }
    }
    free(starts);
    return status;
}
