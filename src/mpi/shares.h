/* Which part of which file each rank reads. */
#ifndef PERRON_MPI_SHARES_H
#define PERRON_MPI_SHARES_H

#include "cli/command.h"
#include "io/share.h"

/* Fills a share for each file. Most of them are empty, with `from` equal to `to`. */
perron_status shares_deal(const cli_list *paths, perron_share *shares, perron_error *error);

/* Refuses what is not a regular file. Not collective. */
perron_status shares_measure(const char *path, double *size, perron_error *error);

#endif
