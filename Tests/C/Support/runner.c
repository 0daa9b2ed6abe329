/* The main function of every test program: `program [part of a test's name]`, from the project's root. */
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "check.h"

enum { SKIPPED = 77, FAILURES_SHOWN = 12, SECONDS_UNTIL_HUNG = 600 };

static struct {
  const char *name;
  void (*body)(void);
} tests[64];
static size_t test_count;
static atomic_int failures;
static _Thread_local char subject[3000];

void add_test(const char *name, void (*body)(void)) {
  if (test_count == COUNT(tests)) abort();
  tests[test_count].name = name;
  tests[test_count++].body = body;
}

void trying(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(subject, sizeof subject, format, arguments);
  va_end(arguments);
}

void check_failed(const char *file, int line, const char *format, ...) {
  if (failures++ >= FAILURES_SHOWN) return;
  char message[4000];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  printf("  %s:%d: [%s] %s\n", file, line, subject, message);
}

const char *public_data(const char *relative) {
  static char path[4096];
  const char *folder = getenv("PLAINVALUE_DATA");
  if (!folder) folder = "../shared/data";
  if (access(folder, R_OK) != 0) exit(SKIPPED);
  snprintf(path, sizeof path, "%s/%s", folder, relative);
  return path;
}

static int run_in_child(void (*body)(void)) {
  int status = -1;
  pid_t child = fork();
  if (child == 0) {
    alarm(SECONDS_UNTIL_HUNG);
    body();
    exit(failures > 0);
  }
  if (child > 0) waitpid(child, &status, 0);
  return status;
}

int main(int argc, char **argv) {
  bool all_passed = true;
  setvbuf(stdout, NULL, _IOLBF, 0);
  for (size_t i = 0; i < test_count; i++) {
    const char *name = tests[i].name;
    if (argc > 1 && !strstr(name, argv[1])) continue;
    int status = run_in_child(tests[i].body);
    if (status == 0) {
      printf("ok   %s\n", name);
    } else if (WIFEXITED(status) && WEXITSTATUS(status) == SKIPPED) {
      printf("skip %s (needs the public data: set PLAINVALUE_DATA)\n", name);
    } else {
      printf("FAIL %s (%s)\n", name, WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "see above");
      all_passed = false;
    }
  }
  return !all_passed;
}
