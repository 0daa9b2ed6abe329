/* Assertions. runner.c counts a failed one and goes on; the fuzzers abort on it. */
#ifndef CHECK_H
#define CHECK_H

#include <stdbool.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

/* Gives the condition's truth, so that a caller can stop early. The rest is a printf message. */
#define CHECK(condition, ...) ((condition) ? true : (check_failed(__FILE__, __LINE__, __VA_ARGS__), false))

__attribute__((format(printf, 3, 4))) void check_failed(const char *file, int line, const char *format, ...);

/* Defines a test. Each runs in a process of its own, so a crash fails that test alone. */
#define TEST(name)                                                                          \
  static void name(void);                                                                   \
  __attribute__((constructor)) static void register_##name(void) { add_test(#name, name); } \
  static void name(void)

void add_test(const char *name, void (*body)(void));

/* Names what this thread is trying; failures print it. */
__attribute__((format(printf, 1, 2))) void trying(const char *format, ...);

/* The path of something under PLAINVALUE_DATA, valid until the next call. Without that folder the
 * test ends here, as skipped. */
const char *public_data(const char *relative);

#endif
