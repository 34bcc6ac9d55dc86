/* Sorts a site's pages into groups of duplicates. */
#ifndef PERRON_WEB_GROUPS_H
#define PERRON_WEB_GROUPS_H

#include "perron/duplicates.h"
#include "web/database.h"

typedef struct perron_membership {
    uint32_t leader; /* the id of the earlier page that this one copies, or 0 */
    bool identical;
    double jaccard;
} perron_membership;

/* One for each id below `limit`, which is perron_site_id_limit. The caller frees the result. */
perron_membership *perron_group_pages(perron_site *site, uint32_t limit, double threshold);

#endif
