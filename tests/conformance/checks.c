#include "checks.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void fail_at(const char *file, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vprint_error(format, arguments);
    va_end(arguments);
    print_error("\n");
    _fail(file, line);
    abort();
}

void expect_near(const char *file, int line, double got, double wanted, double distance) {
    if (!(fabs(got - wanted) <= distance)) {
        fail_at(file, line, "%.17g is not within %g of %.17g", got, distance, wanted);
    }
}

void expect_text(const char *file, int line, const char *text, const char *part) {
    if (!text || !strstr(text, part)) {
        fail_at(file, line, "\"%s\" is not in:\n%s", part, text ? text : "(null)");
    }
}

void *room_for(size_t count, size_t size) {
    void *block = calloc(count + 1, size);
    EXPECT(block, "the test itself ran out of memory");
    return block;
}
