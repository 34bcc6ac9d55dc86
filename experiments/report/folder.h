/* The report's folder. Files are drafted in a hidden folder inside it, and moved out together.
 *
 * A manifest lists each file that a report wrote, with a hash. Only a file that still has its hash
 * is ever replaced or removed, so one that the user has made or edited is safe. */
#ifndef PERRON_REPORT_FOLDER_H
#define PERRON_REPORT_FOLDER_H

#include <limits.h>

#include "perron/status.h"

typedef struct perron_path {
    char text[PATH_MAX];
} perron_path;

/* folder/NAME, where NAME is made as by printf. One that is too long comes out empty. */
perron_path perron_path_in(const char *folder, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Fails unless the folder can be written, or made. */
perron_status perron_folder_check(const char *folder, perron_error *error);

/* Fails if the folder has something of this name that a report may not replace. */
perron_status perron_folder_check_name(const char *folder, const char *name, perron_error *error);

/* Makes the folder, with its parents, and the draft inside it. */
perron_status perron_draft_open(const char *folder, perron_path *draft, perron_error *error);

/* If `status` is PERRON_OK, the draft's files take the place of the earlier report's. In any case
 * the draft is removed. */
perron_status perron_draft_close(const char *folder, const perron_path *draft, perron_status status,
                                 perron_error *error);

#endif
