/* cmocka, and the assertions that it lacks: its own for floats is single precision. */
#ifndef PERRON_TESTS_CHECKS_H
#define PERRON_TESTS_CHECKS_H

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Fails the test with a message, as printf would write it. */
_Noreturn void fail_at(const char *file, int line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

#define EXPECT(condition, ...) ((condition) ? (void)0 : fail_at(__FILE__, __LINE__, __VA_ARGS__))
#define EXPECT_NEAR(got, wanted, distance) expect_near(__FILE__, __LINE__, got, wanted, distance)
#define EXPECT_TEXT(text, part) expect_text(__FILE__, __LINE__, text, part)

void expect_near(const char *file, int line, double got, double wanted, double distance);
void expect_text(const char *file, int line, const char *text, const char *part);

/* Zeroed memory, never NULL. Release it with free. */
void *room_for(size_t count, size_t size);

#endif
