/* Refusals that stand in for the readers that this build leaves out (see cmake/Parts.cmake). */
#include "io/reader.h"
#include "parts.h"
#include "perron/site.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

#define ABSENT_FORMAT(format, PART)                                                                \
    bool perron_read_##format(perron_reader *reader) {                                             \
        perron_text_fail(reader->text, PERRON_UNAVAILABLE, PERRON_WITHOUT_##PART);                 \
        return false;                                                                              \
    }

#if !PERRON_HAS_MAT
ABSENT_FORMAT(mat, MAT)
#endif

#if !PERRON_HAS_GRAPHML
ABSENT_FORMAT(graphml, GRAPHML)
#endif

#if !PERRON_HAS_WEB
perron_status perron_site_open(const char *path, perron_site **site, perron_error *error) {
    *site = NULL;
    return PERRON_FAIL(error, PERRON_UNAVAILABLE, PERRON_WITHOUT_WEB);
}

perron_status perron_text_pages_site(const perron_text_page *pages, perron_site **site,
                                     perron_error *error) {
    return perron_site_open(NULL, site, error);
}

perron_status perron_site_read(const char *path, const perron_site_options *options,
                               const perron_graph_options *graph_options, perron_graph **graph,
                               perron_error *error) {
    *graph = NULL;
    return PERRON_FAIL(error, PERRON_UNAVAILABLE, PERRON_WITHOUT_WEB);
}

perron_status perron_text_pages_graph(const perron_text_page *pages,
                                      const perron_graph_options *options, perron_graph **graph,
                                      perron_error *error) {
    *graph = NULL;
    return PERRON_FAIL(error, PERRON_UNAVAILABLE, PERRON_WITHOUT_WEB);
}
#endif
