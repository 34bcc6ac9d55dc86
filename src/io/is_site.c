/* Tells a crawl database from a graph's file, even in a build that cannot read one. */
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "perron/site.h"

bool perron_is_site(const char *path) {
    struct stat facts;
    FILE *file = stat(path, &facts) == 0 && S_ISREG(facts.st_mode) ? fopen(path, "rbe") : NULL;
    if (!file) {
        return false;
    }
    char header[72]; /* it ends with the application id */
    bool whole = fread(header, sizeof header, 1, file) == 1;
    fclose(file);
    return whole && memcmp(header, "SQLite format 3", 16) == 0 &&
           memcmp(header + 68, "Pern", 4) == 0;
}
