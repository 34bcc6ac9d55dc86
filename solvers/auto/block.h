/* Solves one block by accelerated sweeps. */
#ifndef PERRON_AUTO_BLOCK_H
#define PERRON_AUTO_BLOCK_H

#include "solvers/auto/round.h"

/* The bytes of workspace that a block needs. */
size_t auto_block_bytes(const auto_block *block);

/* A block in several parts uses the equation's team, so it must not be solved from a task. */
auto_tally auto_solve_block(const auto_round *round, const auto_block *block, void *workspace);

#endif
