/* Each rank reads its shares with perron's own readers. What those check at the end of a file is
 * checked here, on the totals of all ranks. */
#include "mpi/edges.h"

#include <inttypes.h>
#include <stdlib.h>

#include "core/graph.h"
#include "mpi/numbering.h"
#include "mpi/shares.h"
#include "mpi/world.h"

enum {
    LINE_BITS = 43, /* failures are ordered by file, and then by line */
};

typedef struct reading {
    perron_share *shares;
    size_t files;
    perron_share top; /* of the first file that has rows, which the others must be like */
    size_t top_file;
    /* It opens no file, but holds the links and notes, and words the refusals. */
    perron_reader whole;
} reading;

static perron_status look_at_top(reading *job, perron_error *error) {
    perron_status status = PERRON_OK;
    for (size_t k = 0; !status && !job->top.has_rows && k < job->files; k++) {
        perron_builder nothing = {0};
        job->top = (perron_share){job->shares[k].path};
        job->top_file = k;
        status = perron_read_share(&job->top, &job->whole.options, &nothing, error);
        perron_builder_free(&nothing);
    }
    job->whole.summary = job->top.summary;
    job->whole.text->name = job->top.path;
    return world_agree(status, 0, error);
}

/* Returns the file that failed, in *failed. */
static perron_status read_own(reading *job, size_t *failed, perron_error *error) {
    perron_status status = PERRON_OK;
    for (size_t k = 0; !status && k < job->files; k++) {
        perron_share *share = &job->shares[ *failed = k];
        share->model = &job->top;
        if (share->from < share->to) {
            status = perron_read_share(share, &job->whole.options, &job->whole.builder, error);
        }
    }
    job->whole.builder.text = job->whole.text;
    return status;
}

/* A rank that starts in the middle of a file learns its line numbers only once the others have
 * counted theirs. So it reads a faulty share twice. */
static perron_status read_shares(reading *job, perron_error *error) {
    size_t failed = 0;
    perron_status status = read_own(job, &failed, error);
    if (!world_any(status)) {
        return PERRON_OK;
    }
    for (size_t k = 0; k < job->files; k++) {
        job->shares[k].lines_before = world_before(job->shares[k].lines, MPI_SUM);
    }
    if (status == PERRON_BAD_INPUT && job->shares[failed].from > 0) {
        perron_builder_free(&job->whole.builder);
        job->whole.builder = (perron_builder){0};
        (void)read_own(job, &failed, error);
    }
    return world_agree(status, (uint64_t)failed << LINE_BITS | job->shares[failed].blamed, error);
}

/* Each matrix promises its own entries. But counts above an edge list are those of all shards. */
static bool check_promises(reading *job) {
    uint64_t *links = world_allocate(job->files, sizeof *links);
    for (size_t k = 0; k < job->files; k++) {
        links[k] = job->shares[k].links;
    }
    MPI_Allreduce(MPI_IN_PLACE, links, (int)job->files, MPI_UINT64_T, MPI_SUM, WORLD);
    perron_text_window *text = job->whole.text;
    for (size_t k = 0; k < job->files; k++) {
        const perron_share *share = &job->shares[k];
        text->name = share->path;
        if (share->nodes) {
            perron_check_entries(text, share->counts.line, share->counts.links, links[k]);
        } else if (k != job->top_file && share->counts.line &&
                   (share->counts.certain || perron_counts_match(&share->counts, links[k]))) {
            (void)PERRON_REFUSE_AT(text, share->counts.line,
                                   "only the first shard may begin with counts of nodes and links; "
                                   "if this is a link, say --header no");
        }
    }
    text->name = job->top.path;
    free(links);
    return !(text->status = world_agree(text->status, 0, text->error));
}

static uint64_t uses_of(const reading *job, uint64_t id) {
    return world_count(perron_share_uses(&job->whole.builder, id), MPI_SUM);
}

/* Such a line is a link if others name a node 0 too. */
static bool check_column_numbers(reading *job) {
    uint64_t lines = 0;
    for (size_t k = 0; k < job->files; k++) {
        lines += job->shares[k].column_numbers && job->shares[k].from == 0;
    }
    lines = world_count(lines, MPI_SUM);
    return !lines || uses_of(job, 0) > lines ||
           PERRON_REFUSE_AT(job->whole.text, 0,
                            "only a first line names a node 0, so that could be pandas' header of "
                            "column numbers; say --header yes or --header no");
}

static perron_survey survey_all(const reading *job, bool holds_line) {
    const perron_counts *counts = &job->top.counts;
    perron_survey own = perron_counts_survey(&job->whole.builder, holds_line);
    uint64_t second = counts->square ? counts->nodes : counts->links;
    uint64_t on_line = 1 + (second == counts->nodes);
    return (perron_survey){
        .links = world_count(own.links, MPI_SUM),
        .weights = world_count(own.weights, MPI_SUM),
        .numbered = !world_any(!own.numbered),
        .least = (uint32_t)world_count(own.least, MPI_MIN),
        .most = (uint32_t)world_count(own.most, MPI_MAX),
        .uses_n = uses_of(job, counts->nodes) > on_line,
        .uses_m = uses_of(job, second) > on_line,
    };
}

/* Decides whether an edge list begins with counts. If so, they may declare the nodes. */
static bool judge_counts(reading *job, bool *header) {
    const perron_counts *counts = &job->top.counts;
    perron_builder *builder = &job->whole.builder;
    if (job->top.nodes || !counts->line) {
        return true;
    }
    const perron_share *own = &job->shares[job->top_file];
    bool holds_line = !counts->certain && own->from == 0 && own->to > 0;
    perron_survey found = survey_all(job, holds_line);
    if (!perron_counts_judge(&job->whole, counts, found, header)) {
        return false;
    }
    if (*header && holds_line) {
        perron_counts_take_back(builder, counts);
    }
    if (*header && perron_counts_fit(counts, found)) {
        job->top.first_id = perron_counts_rebase(builder, found);
        job->top.nodes = counts->nodes;
    }
    return true;
}

static bool check_weights(reading *job, bool *weighted) {
    perron_reader *whole = &job->whole;
    uint64_t links = world_count(perron_builder_links(&whole->builder), MPI_SUM);
    uint64_t weights = world_count(whole->builder.weights_given, MPI_SUM);
    bool commas = false;
    bool points = false;
    for (size_t k = 0; k < job->files; k++) {
        commas |= job->shares[k].saw_comma;
        points |= job->shares[k].saw_point;
    }
    if (world_any(commas) && world_any(points)) {
        return PERRON_REFUSE_AT(whole->text, 0,
                                "the weights have both commas and points; write them without "
                                "marks of thousands");
    }
    *weighted = weights > 0;
    perron_note_missing_weights(whole, links, weights);
    return perron_check_not_empty(whole, links, *weighted, job->top.nodes, 0);
}

/* A few bytes can declare more nodes than the machines hold. */
static bool check_declared(reading *job) {
    perron_text_window *text = job->whole.text;
    uint64_t nodes = job->top.nodes;
    perron_status status = numbering_check_width(nodes, &text->scratch);
    if (!status && perron_graph_afford(nodes / world_size() + 1, &text->scratch)) {
        status = PERRON_FAIL(&text->scratch, PERRON_TOO_BIG, "on each rank, %s; use more ranks",
                             text->scratch.message);
    }
    text->blamed = job->top.counts.line;
    return perron_text_check(text, world_agree(status, 0, &text->scratch));
}

static bool find_nodes(reading *job, bool header, mpi_edges *edges) {
    perron_reader *whole = &job->whole;
    if (job->top.nodes) {
        edges->nodes = (uint32_t)job->top.nodes;
        edges->first_id = job->top.first_id;
        return check_declared(job);
    }
    whole->text->blamed = 0;
    return perron_text_check(whole->text,
                             numbering_by_id(&whole->builder, edges, &whole->text->scratch)) &&
           (!header || perron_counts_check_nodes(whole, &job->top.counts, edges->nodes));
}

static void hand_over(reading *job, bool weighted, mpi_edges *edges) {
    perron_builder *builder = &job->whole.builder;
    bool by_columns = job->top.summary.sources == PERRON_SOURCES_COLUMNS;
    edges->summary = job->whole.summary;
    edges->options = job->whole.options.graph;
    edges->options.undirected |= job->top.undirected;
    edges->count = perron_builder_links(builder);
    edges->source = builder->arrays[by_columns ? PERRON_TO : PERRON_FROM].node;
    edges->target = builder->arrays[by_columns ? PERRON_FROM : PERRON_TO].node;
    builder->arrays[PERRON_FROM].node = builder->arrays[PERRON_TO].node = NULL;
    if (weighted && builder->weight) {
        edges->weight = builder->weight;
        builder->weight = NULL;
    } else if (weighted) {
        edges->weight = world_allocate(edges->count, sizeof *edges->weight);
        for (uint64_t k = 0; k < edges->count; k++) {
            edges->weight[k] = 1;
        }
    }
}

perron_status edges_read(const cli_list *paths, const perron_read_options *options,
                         mpi_edges *edges, perron_error *error) {
    *edges = (mpi_edges){0};
    reading job = {world_allocate(paths->count, sizeof *job.shares), paths->count};
    job.whole.options = *options;
    job.whole.options.graph.threads = 1;
    perron_settle_weights(&job.whole.options);
    job.whole.text = &job.whole.records.text;
    job.whole.builder.text = job.whole.text;
    job.whole.text->error = error;
    perron_status status = shares_deal(paths, job.shares, error);
    if (!status && !(status = look_at_top(&job, error)) && !(status = read_shares(&job, error))) {
        bool header = false;
        bool weighted = false;
        if (check_promises(&job) && check_column_numbers(&job) && judge_counts(&job, &header) &&
            check_weights(&job, &weighted) && find_nodes(&job, header, edges)) {
            hand_over(&job, weighted, edges);
        }
        status = job.whole.text->status;
    }
    perron_builder_free(&job.whole.builder);
    free(job.shares);
    return status;
}

void edges_clear(mpi_edges *edges) {
    free(edges->source);
    free(edges->target);
    free(edges->weight);
    free(edges->ids);
    *edges = (mpi_edges){0};
}
