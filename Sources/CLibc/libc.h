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

static inline uint64_t pv_clock_ticks(void) {
  struct timespec now = {0, 0};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return ((uint64_t)now.tv_sec << 30) + (uint64_t)now.tv_nsec;
}
