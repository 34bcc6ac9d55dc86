/* Lists the groups of duplicates in a site, by name. */
#include <stdlib.h>
#include <string.h>

#include "perron/method.h"
#include "web/groups.h"

/* For each id, the next page of its group, or 0. */
static uint32_t *chain_members(perron_site *site, const perron_membership *members, uint32_t limit,
                               perron_duplicates *duplicates) {
    uint32_t *next = perron_site_need(site, perron_allocate_zeroed(limit, sizeof *next));
    size_t count = 0;
    for (uint32_t id = limit - 1; next && id > 0; id--) {
        uint32_t leader = members[id].leader;
        if (leader) {
            count += next[leader] ? 1 : 2;
            next[id] = next[leader];
            next[leader] = id;
        }
    }
    duplicates->members =
        perron_site_need(site, perron_allocate(count, sizeof *duplicates->members));
    return next;
}

static void list_member(perron_site *site, uint32_t id, perron_membership member,
                        perron_duplicates *duplicates) {
    sqlite3_stmt *row = perron_sql(site, "SELECT url FROM urls WHERE id = ?", "i", id);
    if (!perron_sql_next(site, row)) {
        perron_site_damaged(site);
        return;
    }
    duplicates->members[duplicates->count++] =
        (perron_duplicate){.group = duplicates->groups,
                           .page = perron_site_need(site, strdup(perron_sql_text(site, row, 0))),
                           .identical = member.identical,
                           .jaccard = member.jaccard};
}

static void list_groups(perron_site *site, double threshold, perron_duplicates *duplicates) {
    uint32_t limit = perron_site_id_limit(site);
    perron_membership *members = perron_group_pages(site, limit, threshold);
    uint32_t *next = site->status ? NULL : chain_members(site, members, limit, duplicates);
    for (uint32_t leader = 1; next && leader < limit && !site->status; leader++) {
        if (next[leader] && !members[leader].leader) {
            duplicates->groups++;
            list_member(site, leader, (perron_membership){leader, true, 1}, duplicates);
            for (uint32_t id = next[leader]; id; id = next[id]) {
                list_member(site, id, members[id], duplicates);
            }
        }
    }
    free(next);
    free(members);
}

perron_status perron_site_duplicates(perron_site *site, double threshold,
                                     perron_duplicates *duplicates, perron_error *error) {
    *duplicates = (perron_duplicates){0};
    if (!(threshold >= PERRON_LEAST_THRESHOLD && threshold <= 1)) {
        return PERRON_FAIL(error, PERRON_BAD_INPUT, "the threshold must be from %g to 1, not %g",
                           PERRON_LEAST_THRESHOLD, threshold);
    }
    perron_site_begin(site);
    list_groups(site, threshold, duplicates);
    return perron_site_end(site, error);
}

void perron_duplicates_clear(perron_duplicates *duplicates) {
    for (size_t k = 0; k < duplicates->count; k++) {
        free(duplicates->members[k].page);
    }
    free(duplicates->members);
    *duplicates = (perron_duplicates){0};
}
