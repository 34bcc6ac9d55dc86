/* Fails each allocation in turn. The linker's --wrap reaches our code alone, not other libraries'.
 */
#ifndef PERRON_TESTS_ALLOCATOR_H
#define PERRON_TESTS_ALLOCATOR_H

#include "perron/status.h"

/* Releases all that it allocates, whether it succeeds or not. */
typedef perron_status whole_job(const void *context, perron_error *error);

/* Runs the job with its first allocation failing, then its second, and so on until it has no more.
 * Each such run must report the lack of memory, and none may leak. */
void fail_each_allocation(whole_job *job, const void *context);

#endif
