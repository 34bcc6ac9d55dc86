#include "web/listing.h"

#include <errno.h>
#include <fts.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "core/memory.h"
#include "core/order.h"
#include "web/page.h"

bool perron_is_folder(const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISDIR(facts.st_mode);
}

/* The length of the root and its slash, within the path of a file. */
static size_t prefix_length(const char *root) {
    return root[1] ? strlen(root) + 1 : 1;
}

static bool leads_inside(const char *link, const char *root) {
    char *real = realpath(link, NULL);
    size_t slash = prefix_length(root) - 1;
    bool inside = real && strncmp(real, root, slash) == 0 && real[slash] == '/';
    free(real);
    return inside;
}

static void drop_files(perron_listing *listing) {
    while (listing->count > 0) {
        free(listing->files[--listing->count]);
    }
}

/* Beside HTML, text files are a site's downloads and not its pages. */
static bool add_file(const FTSENT *entry, perron_listing *listing, uint64_t *digest) {
    bool html = perron_is_html_name(entry->fts_name);
    bool text = perron_text_name_length(entry->fts_name, entry->fts_namelen) < entry->fts_namelen;
    struct stat facts;
    if (!(html || (text && !listing->html)) ||
        (entry->fts_info == FTS_SL && !leads_inside(entry->fts_path, listing->root)) ||
        stat(entry->fts_path, &facts) != 0 || !S_ISREG(facts.st_mode)) {
        return true;
    }
    if (html && !listing->html) {
        drop_files(listing);
        listing->html = true;
        *digest = 0;
    }
    const char *file = entry->fts_path + prefix_length(listing->root);
    int64_t stamp[] = {facts.st_size, facts.st_mtim.tv_sec, facts.st_mtim.tv_nsec};
    *digest += XXH3_64bits_withSeed(file, strlen(file), XXH3_64bits(stamp, sizeof stamp));
    char **files =
        perron_grow(listing->files, &listing->capacity, listing->count + 1, sizeof *files);
    listing->files = files ? files : listing->files;
    return files && (files[listing->count++] = strdup(file));
}

/* Symbolic links to folders are not followed, and hidden names are passed over. */
static perron_status walk(FTS *tree, perron_listing *listing, perron_error *error) {
    uint64_t digest = 0;
    for (FTSENT *entry = NULL; (entry = fts_read(tree));) {
        if (entry->fts_level > 0 && entry->fts_name[0] == '.') {
            (void)fts_set(tree, entry, FTS_SKIP);
        } else if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR) {
            return PERRON_FAIL(error, PERRON_IO_FAILED, "%s: %s", entry->fts_path,
                               strerror(entry->fts_errno));
        } else if ((entry->fts_info == FTS_F || entry->fts_info == FTS_SL) &&
                   !add_file(entry, listing, &digest)) {
            return PERRON_OUT_OF_MEMORY(error);
        }
    }
    if (errno) {
        return PERRON_FAIL(error, PERRON_IO_FAILED, "%s: %s", listing->root, strerror(errno));
    }
    snprintf(listing->digest, sizeof listing->digest, "%016" PRIx64, digest);
    return PERRON_OK;
}

/* Twice the depth, and one more unless it is an index page. */
static size_t distance(const char *file) {
    size_t depth = 0;
    for (const char *slash = NULL; (slash = strchr(file, '/')); file = slash + 1) {
        depth++;
    }
    return 2 * depth + (strncmp(file, "index.", 6) != 0);
}

static int by_distance(const void *left, const void *right) {
    const char *a = *(char *const *)left;
    const char *b = *(char *const *)right;
    size_t to_a = distance(a);
    size_t to_b = distance(b);
    return to_a == to_b ? strverscmp(a, b) : PERRON_ORDER(to_a, to_b);
}

perron_status perron_list_pages(const char *folder, perron_listing *listing, perron_error *error) {
    *listing = (perron_listing){.root = realpath(folder, NULL)};
    char *roots[] = {listing->root, NULL};
    FTS *tree = listing->root ? fts_open(roots, FTS_PHYSICAL | FTS_NOCHDIR, NULL) : NULL;
    if (!tree) {
        return PERRON_FAIL(error, PERRON_IO_FAILED, "%s: %s", folder, strerror(errno));
    }
    perron_status status = walk(tree, listing, error);
    (void)fts_close(tree);
    if (!status && listing->count == 0) {
        return PERRON_FAIL(error, PERRON_BAD_INPUT,
                           "%s holds no pages: no .html, .htm, .xhtml or .txt files", folder);
    }
    if (!status) {
        qsort(listing->files, listing->count, sizeof *listing->files, by_distance);
    }
    return status;
}

void perron_listing_clear(perron_listing *listing) {
    drop_files(listing);
    free(listing->files);
    free(listing->root);
    *listing = (perron_listing){0};
}
