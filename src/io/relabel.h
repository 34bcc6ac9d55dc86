/* The steps of perron_builder_settle that replace labels of text. */
#ifndef PERRON_IO_RELABEL_H
#define PERRON_IO_RELABEL_H

#include "io/builder.h"

/* Counts the nodes, and puts them in order of value if all their labels are whole numbers. */
bool perron_settle_text(perron_builder *builder);

/* Calls the nodes what perron_builder_name has said. */
bool perron_apply_names(perron_builder *builder);

#endif
