/* The core's way to libc: Embedded Swift has no Glibc module, and Swift can call neither variadic
 * functions nor the compiler's atomics. Use only what glibc 2.28 has. */
#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* Adds to a count that threads share, and returns the new count. */
static inline long pv_atomic_add(long *count, long change) {
  return __atomic_add_fetch(count, change, __ATOMIC_ACQ_REL);
}

/* How many bytes the library has asked for in this process. It only grows, and nothing in the library reads
 * it. It is weak so that every object file which uses it has the same one. */
__attribute__((weak, visibility("hidden"))) uint64_t pv_allocated = 0;

static inline const uint64_t *pv_allocation_counter(void) { return &pv_allocated; }

/* `realloc`, counted. `block` is NULL or has `old_size` bytes. */
static inline void *pv_allocate(void *block, size_t old_size, size_t size) {
  void *grown = realloc(block, size);
  if (grown) __atomic_fetch_add(&pv_allocated, size - old_size, __ATOMIC_RELAXED);
  return grown;
}

static inline uint64_t pv_clock_ticks(void) {
  struct timespec now = {0, 0};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return ((uint64_t)now.tv_sec << 30) + (uint64_t)now.tv_nsec;
}

/* Rounds a finite, positive `value` to `count` digits, at most 17: the result times ten to `*scale`.
 * The locale chooses only the decimal point, which is skipped. */
static inline uint64_t pv_round_to_digits(double value, int count, int *scale) {
  char text[64];
  if (snprintf(text, sizeof text, "%.*e", count - 1, value) < 0) return 0;
  const char *mark = strrchr(text, 'e');
  uint64_t digits = (uint64_t)(text[0] - '0');
  for (const char *at = mark - (count - 1); at < mark; at++) digits = digits * 10 + (uint64_t)(*at - '0');
  int power = 0;
  for (const char *at = mark + 2; *at; at++) power = power * 10 + (*at - '0');
  *scale = (mark[1] == '-' ? -power : power) - (count - 1);
  return digits;
}

static inline const char *pv_zone_directory(void) { return getenv("TZDIR"); }

/* Opens a file for reading, without ever waiting. Returns its descriptor, or minus errno. */
static inline int pv_open_for_reading(const void *path) {
  int descriptor;
  do descriptor = open((const char *)path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
  while (descriptor < 0 && errno == EINTR);
  return descriptor < 0 ? -errno : descriptor;
}

/* What that returns when the kernel has no memory. Swift cannot import wasi-libc's ENOMEM. */
static inline int pv_out_of_memory(void) { return -ENOMEM; }

/* `read`, tried again when a signal interrupts it. */
static inline long pv_read(int descriptor, void *bytes, long count) {
  long length;
  do length = read(descriptor, bytes, (size_t)count);
  while (length < 0 && errno == EINTR);
  return length;
}
