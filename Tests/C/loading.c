/* Loads the library by dlopen, as other runtimes do. This program is not linked against it. */
#include <dlfcn.h>
#include <err.h>
#include <malloc.h>
#include <signal.h>
#include <string.h>

#include "check.h"
#include "plainvalue.h"
#include "text.h"

static const char library_name[] = "libplainvalue.so.1";

#define FIND(library, function)           \
  __typeof__(function) *found_##function; \
  *(void **)&found_##function = dlsym(library, #function)

static void *load_and_use(void) {
  const char *rules =
      "{\"keys\":\"camel\",\"dates\":\"utc\",\"zone\":\"Europe/Berlin\",\"output\":\"canonical\","
      "\"schema\":{\"propertyNames\":{\"pattern\":\"\\\\p{L}\"}}}";
  const char *input = "{\"at\":\"2024-07-05 10:20\",\"n\":1.50}", *out = "";
  void *library = dlopen(library_name, RTLD_NOW | RTLD_LOCAL);
  if (!library) errx(2, "%s", dlerror());
  FIND(library, plainvalue_new);
  FIND(library, plainvalue_set_rules);
  FIND(library, plainvalue_normalize);
  FIND(library, plainvalue_free);
  plainvalue *pv = found_plainvalue_new();
  found_plainvalue_set_rules(pv, rules, strlen(rules));
  found_plainvalue_normalize(pv, input, strlen(input), &out, NULL);
  CHECK(!strcmp(out, "{\"at\":\"2024-07-05T08:20:00Z\",\"n\":1.5}"), "found <%s>", out);
  found_plainvalue_free(pv);
  return library;
}

static size_t count_files(const char *pattern) {
  glob_t files = find_files(pattern);
  size_t count = files.gl_pathc;
  globfree(&files);
  return count;
}

static size_t count_mappings(void) {
  Text maps = read_file("/proc/self/maps");
  size_t count = 0;
  for (Text rest = maps; rest.length > 0; count++) take_line(&rest);
  text_free(&maps);
  return count;
}

TEST(a_thousand_loads_leak_nothing) {
  /* The loader sets up its own tables in the first few. */
  for (int cycle = 0; cycle < 20; cycle++) dlclose(load_and_use());
  size_t mappings = count_mappings(), descriptors = count_files("/proc/self/fd/*"),
         heap = mallinfo2().uordblks;
  for (int cycle = 0; cycle < 1000; cycle++) dlclose(load_and_use());
  /* The smallest block, lost in each cycle, would make 32,000 bytes. */
  CHECK(mallinfo2().uordblks < heap + 8000, "the heap grew by %zu bytes", mallinfo2().uordblks - heap);
  CHECK(count_mappings() == mappings, "mappings leaked");
  CHECK(count_files("/proc/self/fd/*") == descriptors, "file descriptors leaked");
  CHECK(!dlopen(library_name, RTLD_NOW | RTLD_NOLOAD), "the library was never unloaded");
}

static Text describe_signals(void) {
  Text state = {0};
  sigset_t blocked;
  stack_t stack;
  sigprocmask(SIG_BLOCK, NULL, &blocked);
  sigaltstack(NULL, &stack);
  text_printf(&state, "%p %d", stack.ss_sp, stack.ss_flags);
  for (int number = 1; number < NSIG; number++) {
    struct sigaction action = {0};
    sigaction(number, NULL, &action);
    text_printf(&state, " %zx:%x:%d", (size_t)action.sa_handler, (unsigned)action.sa_flags,
                sigismember(&blocked, number));
  }
  return state;
}

TEST(loading_installs_no_signal_handler_and_starts_no_thread) {
  size_t threads = count_files("/proc/self/task/*");
  CHECK(!dlopen(library_name, RTLD_NOW | RTLD_NOLOAD), "the library is already loaded");
  Text before = describe_signals();
  void *library = load_and_use();
  Text after = describe_signals();
  CHECK(text_equal(before, after), "before: %s; after: %s", before.bytes, after.bytes);
  CHECK(count_files("/proc/self/task/*") == threads, "there is another thread");
  dlclose(library);
  text_free(&before);
  text_free(&after);
}
