/* Stands in for the page where it cannot be built. */
#include "playground/page.h"

const unsigned char perron_page_head[] = "";
const unsigned char perron_page_tail[] = "";
