/* perron similar: how alike some files are, or which pages of a site are duplicates. */
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "cli/console.h"
#include "cli/output.h"
#include "cli/web.h"
#include "perron/open.h"

typedef struct arguments {
    double threshold;
    cli_output output;
} arguments;

static void write_hashes(perron_writer *writer, const cli_list *files,
                         const perron_fingerprint *prints) {
    static const perron_column columns[] = {{"sha256"}, {"simhash"}, {"shingles"}, {"file"}, {0}};
    perron_write_table(writer, "files", columns);
    for (size_t k = 0; k < files->count; k++) {
        char sha256[2 * PERRON_SHA256_SIZE + 1];
        char simhash[17];
        for (size_t at = 0; at < PERRON_SHA256_SIZE; at++) {
            snprintf(sha256 + 2 * at, 3, "%02x", prints[k].sha256[at]);
        }
        snprintf(simhash, sizeof simhash, "%016" PRIx64, prints[k].simhash);
        perron_write_row(writer, (perron_cell[]){perron_text(sha256), perron_text(simhash),
                                                 perron_count(prints[k].shingles.count),
                                                 perron_text(files->items[k])});
    }
    perron_write_end(writer);
    perron_write_gap(writer);
}

static void write_pairs(perron_writer *writer, const cli_list *files,
                        const perron_fingerprint *prints, double threshold) {
    static const perron_column columns[] = {
        {"kind"},
        {"jaccard", .style = 'f', .digits = 3},
        {"minhash", .style = 'f', .digits = 3},
        {"simhash_distance", "simhash distance"},
        {"first"},
        {"second"},
        {0},
    };
    perron_write_table(writer, "pairs", columns);
    for (size_t a = 0; a < files->count; a++) {
        for (size_t b = a + 1; b < files->count; b++) {
            perron_likeness like = perron_compare_fingerprints(&prints[a], &prints[b]);
            const char *kind = like.jaccard >= threshold ? "near" : "different";
            perron_write_row(writer,
                             (perron_cell[]){perron_text(like.identical ? "exact" : kind),
                                             perron_real(like.jaccard), perron_real(like.estimate),
                                             perron_count((uint64_t)like.simhash_distance),
                                             perron_text(files->items[a]),
                                             perron_text(files->items[b])});
        }
    }
    perron_write_end(writer);
}

static perron_status compare_files(perron_writer *writer, const cli_list *files, double threshold,
                                   perron_error *error) {
    perron_fingerprint *prints = calloc(files->count, sizeof *prints);
    if (!prints) {
        return PERRON_OUT_OF_MEMORY(error);
    }
    perron_status status = PERRON_OK;
    for (size_t k = 0; !status && k < files->count; k++) {
        const char *file = files->items[k];
        status =
            perron_is_site(file)
                ? PERRON_FAIL(error, PERRON_BAD_INPUT,
                              "%s is a crawl database: give it alone, to list its duplicates", file)
                : perron_fingerprint_file(file, &prints[k], error);
    }
    if (!status && perron_writer_format(writer) != PERRON_WRITE_CSV) { /* CSV holds one table */
        write_hashes(writer, files, prints);
    }
    if (!status) {
        write_pairs(writer, files, prints, threshold);
    }
    for (size_t k = 0; k < files->count; k++) {
        perron_fingerprint_clear(&prints[k]);
    }
    free(prints);
    return status;
}

static perron_status list_groups(perron_writer *writer, const char *name, double threshold,
                                 perron_error *error) {
    perron_site *site = NULL;
    perron_duplicates duplicates = {0};
    struct stat file;
    if (stat(name, &file) == 0 && S_ISREG(file.st_mode) && !perron_is_site(name)) {
        return PERRON_FAIL(error, PERRON_BAD_INPUT,
                           "%s is not a crawl database; to compare files, give two or more files",
                           name);
    }
    perron_status status = perron_open_site(name, &site, error);
    if (!status && !(status = perron_site_duplicates(site, threshold, &duplicates, error))) {
        cli_say("groups of duplicates: %u, with %zu pages in all", duplicates.groups,
                duplicates.count);
        cli_write_duplicates(writer, &duplicates, duplicates.groups);
    }
    perron_duplicates_clear(&duplicates);
    perron_site_close(site);
    return status;
}

static perron_status run(void *fields, const cli_call *call, perron_error *error) {
    const arguments *given = fields;
    perron_writer *writer = NULL;
    perron_status status = cli_output_open(&given->output, &writer, error);
    if (!status) {
        status = call->operands.count == 1
                     ? list_groups(writer, call->operands.items[0], given->threshold, error)
                     : compare_files(writer, &call->operands, given->threshold, error);
    }
    return perron_writer_close(writer, status, error);
}

static const cli_option options[] = {
    {"threshold", "J", cli_number, offsetof(arguments, threshold),
     "the Jaccard similarity from which texts are near duplicates (0.8)",
     .least = PERRON_LEAST_THRESHOLD, .most = 1},
    {0},
};

static const cli_part parts[] = {
    {&(const cli_group){"Similarity", options}},
    {&cli_output_options, offsetof(arguments, output)},
    {0},
};

const cli_command cli_similar_command = {
    .name = "similar",
    .operands = "FILE FILE... | SITE",
    .least_operands = 1,
    .most_operands = CLI_ANY,
    .summary = "find exact and near duplicates among files, or in a site",
    .description =
        "For two or more HTML or text files, show their hashes and, for each pair, the "
        "exact Jaccard similarity of their three-word shingles, its MinHash estimate and "
        "the SimHash distance. For a crawl database or a folder, list its groups of "
        "duplicates.",
    .example = "perron similar draft.html final.html\n"
               "perron similar site.db --threshold 0.9",
    .parts = parts,
    .size = sizeof(arguments),
    .defaults = &(const arguments){.threshold = PERRON_NEAR_DUPLICATE},
    .run = run,
};
