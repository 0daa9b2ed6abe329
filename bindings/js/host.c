/* The few functions of libc that need an operating system, over what src/library.ts offers, so that the
 * module needs no WASI. The core opens only the files of time zones, one at a time. */
#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/uio.h>
#include <time.h>
#include <unistd.h>

#define FROM_HOST(name) __attribute__((import_module("host"), import_name(name)))

/* Writes the variable and a NUL, if they fit, and says whether it did. */
FROM_HOST("readVariable") int host_read_variable(const char *name, char *value, size_t room);
/* Says whether the host has the file. */
FROM_HOST("openFile") int host_open_file(const char *path);
FROM_HOST("readFile") int host_read_file(void *bytes, size_t count);
FROM_HOST("random") uint32_t host_random(void);

char *getenv(const char *name) {
  static char value[4096];
  return host_read_variable(name, value, sizeof value) ? value : NULL;
}

int open(const char *path, int, ...) {
  if (host_open_file(path)) return 0;
  errno = ENOENT;
  return -1;
}

ssize_t read(int, void *bytes, size_t count) { return host_read_file(bytes, count); }
int close(int) { return 0; }

/* libc refers to standard error, and so to these two, for complaints that the core never causes. */
ssize_t writev(int, const struct iovec *, int) { return -1; }
off_t __lseek(int, off_t, int) { return -1; }

/* The core reads the clock only to key its hashes. A browser's clock is coarse and the stack's address
 * never varies, so random numbers stand in. */
int clock_gettime(clockid_t, struct timespec *now) {
  *now = (struct timespec){.tv_sec = host_random(), .tv_nsec = (long)(host_random() >> 2)};
  return 0;
}
