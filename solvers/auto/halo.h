/* What the pieces of a block show each other.
 *
 * Where cores are far apart, a cache line that one writes and another reads costs as much as
 * sweeping it several times. So if few links cross between pieces, the values that they read, the
 * halo, are packed together. If many do, the block is tangled, and all its values are published. */
#ifndef PERRON_AUTO_HALO_H
#define PERRON_AUTO_HALO_H

#include "solvers/auto/slices.h"

/* Tells which blocks are tangled. For the others, fills slices->halo and points the entries at it.
 */
perron_status auto_pack_halos(auto_plan *plan, perron_team *team, auto_slices *slices,
                              perron_error *error);

#endif
