#include "mpi/world.h"

#include <stdlib.h>
#include <unistd.h>

#include "cli/console.h"
#include "cli/program.h"
#include "perron/method.h"

enum {
    DEFERENCE_SECONDS = 2,
};

int world_rank(void) {
    int rank = 0;
    MPI_Comm_rank(WORLD, &rank);
    return rank;
}

int world_size(void) {
    int size = 0;
    MPI_Comm_size(WORLD, &size);
    return size;
}

/* Often every rank has met the same failure. The others wait, so that the first alone says it. */
void world_abort(const char *message) {
    if (world_rank() > 0) {
        sleep(DEFERENCE_SECONDS);
    }
    cli_mute(false);
    cli_say("perron-mpi: rank %d: %s", world_rank(), message);
    MPI_Abort(WORLD, CLI_EXIT_FAILED);
    _exit(CLI_EXIT_FAILED);
}

void world_out_of_memory(void) {
    world_abort("out of memory; use more machines");
}

void *world_allocate(size_t count, size_t size) {
    void *room = perron_allocate_zeroed(count, size);
    if (!room) {
        world_out_of_memory();
    }
    return room;
}

perron_status world_agree(perron_status status, uint64_t order, perron_error *error) {
    uint64_t least = world_count(status ? order : INT64_MAX, MPI_MIN);
    if (least == INT64_MAX) {
        return PERRON_OK;
    }
    int speaker = (int)world_count(status && order == least ? world_rank() : world_size(), MPI_MIN);
    int code = (int)status;
    MPI_Bcast(&code, 1, MPI_INT, speaker, WORLD);
    MPI_Bcast(error->message, sizeof error->message, MPI_CHAR, speaker, WORLD);
    return (perron_status)code;
}

uint64_t world_count(uint64_t part, MPI_Op operation) {
    MPI_Allreduce(MPI_IN_PLACE, &part, 1, MPI_UINT64_T, operation, WORLD);
    return part;
}

double world_real(double part, MPI_Op operation) {
    MPI_Allreduce(MPI_IN_PLACE, &part, 1, MPI_DOUBLE, operation, WORLD);
    return part;
}

bool world_any(bool part) {
    return world_count(part, MPI_MAX);
}

uint64_t world_before(uint64_t part, MPI_Op operation) {
    uint64_t before = 0;
    MPI_Exscan(&part, &before, 1, MPI_UINT64_T, operation, WORLD);
    return world_rank() > 0 ? before : 0;
}

double world_sum(double part) {
    int size = world_size();
    double *parts = world_allocate(size, sizeof *parts);
    MPI_Allgather(&part, 1, MPI_DOUBLE, parts, 1, MPI_DOUBLE, WORLD);
    perron_sum sum = {0};
    for (int rank = 0; rank < size; rank++) {
        perron_sum_add(&sum, parts[rank]);
    }
    free(parts);
    return perron_sum_value(sum);
}

void *world_gather(const void *items, size_t count, size_t size, bool everywhere, size_t *total) {
    int ranks = world_size();
    int bytes = (int)(count * size);
    int *lengths = world_allocate(ranks, sizeof *lengths);
    int *starts = world_allocate(ranks + 1, sizeof *starts);
    MPI_Allgather(&bytes, 1, MPI_INT, lengths, 1, MPI_INT, WORLD);
    for (int rank = 0; rank < ranks; rank++) {
        starts[rank + 1] = starts[rank] + lengths[rank];
    }
    *total = everywhere || world_rank() == 0 ? starts[ranks] / size : 0;
    void *all = world_allocate(*total, size);
    if (everywhere) {
        MPI_Allgatherv(items, bytes, MPI_BYTE, all, lengths, starts, MPI_BYTE, WORLD);
    } else {
        MPI_Gatherv(items, bytes, MPI_BYTE, all, lengths, starts, MPI_BYTE, 0, WORLD);
    }
    free(lengths);
    free(starts);
    return all;
}
