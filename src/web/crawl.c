#include "perron/crawl.h"

const char *const perron_scope_names[] = {"host", "domain", "any", NULL};

perron_crawl_options perron_default_crawl_options(void) {
    return (perron_crawl_options){.delay = 1, .timeout = 30};
}
