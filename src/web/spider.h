/* Crawls over HTTP. */
#ifndef PERRON_WEB_SPIDER_H
#define PERRON_WEB_SPIDER_H

#include "web/record.h"

/* Goes on from wherever the record stands. `start` is normalised and fetchable. */
void perron_crawl_web(perron_record *record, const char *start);

#endif
