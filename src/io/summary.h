/* perron_summarise, for a graph that no one process holds. */
#ifndef PERRON_IO_SUMMARY_H
#define PERRON_IO_SUMMARY_H

#include "perron/read.h"

perron_summary_line perron_summarise_info(const perron_graph_info *info,
                                          const perron_summary *summary);

#endif
