/* The library neither depends on the state of its process nor changes it. */
#include <ctype.h>
#include <link.h>
#include <locale.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "check.h"
#include "examples.h"

/* Messages and inferred rules, which no example states, must stay the same too. */
static void check_unchanged_by(void (*enter)(const char *), const char *plain, const char *other) {
  FOR_EACH_EXAMPLE(example) {
    Job jobs[] = {example->job, {.rules = literal("{}"), .input = example->job.input, .mode = INFER}};
    for (size_t i = 0; i < COUNT(jobs); i++) {
      enter(plain);
      Outcome expected = run_job(jobs[i]);
      enter(other);
      check_job_gives(jobs[i], &expected, other);
      outcome_free(&expected);
    }
  }
}

static void enter_locale(const char *name) {
  CHECK(setlocale(LC_ALL, name), "no locale %s under LOCPATH", name);
}

TEST(a_turkish_locale_changes_nothing) {
  enter_locale("tr_TR.ISO-8859-9");
  CHECK(toupper('i') != 'I', "this locale is not Turkish");
  check_unchanged_by(enter_locale, "C", "tr_TR.ISO-8859-9");
}

TEST(a_german_locale_changes_nothing) {
  enter_locale("de_DE.UTF-8");
  CHECK(!strcmp(localeconv()->decimal_point, ","), "this locale has no decimal comma");
  check_unchanged_by(enter_locale, "C", "de_DE.UTF-8");
}

static void enter_zone(const char *name) {
  setenv("TZ", name, 1);
  tzset();
}

TEST(tz_changes_nothing) {
  static const char *const zones[] = {"America/St_Johns", "Pacific/Kiritimati", "Asia/Kathmandu", "AAA11BBB"};
  for (size_t i = 0; i < COUNT(zones); i++) {
    enter_zone(zones[i]);
    CHECK(timezone != 0, "TZ=%s has no effect on libc", zones[i]);
    check_unchanged_by(enter_zone, "UTC0", zones[i]);
  }
}

static atomic_bool stops;

static void *keep_working(void *unused) {
  while (!stops) check_all_examples();
  return unused;
}

/* A lock inside the library would, sooner or later, be inherited while the other thread holds it. */
TEST(a_forked_child_goes_on_with_its_parents_handle) {
  const char *rules = "{\"keys\":\"camel\"}", *out;
  plainvalue *pv = plainvalue_new();
  pthread_t busy;
  examples_begin();
  CHECK(!pthread_create(&busy, NULL, keep_working, NULL), "no thread");
  CHECK(plainvalue_set_rules(pv, rules, strlen(rules)) == PLAINVALUE_OK, "%s", plainvalue_error_message(pv));
  CHECK(plainvalue_stream_feed(pv, "{\"a_b\":", 7, &out, NULL) == PLAINVALUE_OK, "%s",
        plainvalue_error_message(pv));
  for (int round = 0; round < 50; round++) {
    int status = -1;
    pid_t child = fork();
    if (child == 0) {
      alarm(60);
      _exit(plainvalue_stream_feed(pv, "1}\n", 3, &out, NULL) != PLAINVALUE_OK ||
            strcmp(out, "{\"aB\":1}\n") ||
            plainvalue_set_rules(plainvalue_copy(pv), rules, strlen(rules)) != PLAINVALUE_OK);
    }
    CHECK(waitpid(child, &status, 0) == child && status == 0, "the child ended with %d", status);
  }
  CHECK(plainvalue_stream_feed(pv, "2}\n", 3, &out, NULL) == PLAINVALUE_OK && !strcmp(out, "{\"aB\":2}\n"),
        "%s", out);
  stops = true;
  pthread_join(busy, NULL);
  plainvalue_free(pv);
}

static int append_writable_segments(struct dl_phdr_info *object, size_t size, void *snapshot) {
  (void)size;
  for (int i = 0; strstr(object->dlpi_name, "libplainvalue") && i < object->dlpi_phnum; i++) {
    const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
    CHECK(segment->p_type != PT_TLS, "the library has thread-local state");
    if (segment->p_type != PT_LOAD || !(segment->p_flags & PF_W)) continue;
    const char *start = (const char *)(object->dlpi_addr + segment->p_vaddr);
    const char *counter = (const char *)plainvalue_allocation_counter();
    for (const char *at = start; at < start + segment->p_memsz; at++)
      if (at < counter || at >= counter + sizeof(uint64_t)) text_append(snapshot, borrow(at, 1));
  }
  return 0;
}

TEST(no_global_of_the_library_but_the_allocation_counter_ever_changes) {
  Text before = {0}, after = {0};
  dl_iterate_phdr(append_writable_segments, &before);
  check_unchanged_by(enter_locale, "C", "C");
  dl_iterate_phdr(append_writable_segments, &after);
  trying("after all examples");
  CHECK(before.length > 0 && text_equal(before, after), "its writable data changed");
  text_free(&before);
  text_free(&after);
}
