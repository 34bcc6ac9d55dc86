/* The page, as the build makes it from page/ and module/, in two parts between which its graphs go.
 * Both are empty if the build lacked the tools. */
#ifndef PERRON_PLAYGROUND_PAGE_H
#define PERRON_PLAYGROUND_PAGE_H

extern const unsigned char perron_page_head[], perron_page_tail[];

#endif
