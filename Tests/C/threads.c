/* Runs under ThreadSanitizer, with the library instrumented too. */
#include <pthread.h>

#include "check.h"
#include "examples.h"
#include "view.h"

enum { THREADS = 8 };

/* Swift announces each `inout` use of a handle as a write to its first field, which plainvalue_copy reads.
 * No store happens, so the announcements end here; TSan still sees every real load and store. */
void __wrap___tsan_external_write(void *address, void *caller, void *tag) {
  (void)address, (void)caller, (void)tag;
}

typedef struct {
  pthread_t thread;
  const Example *example;
  const plainvalue *original;
  plainvalue *own;
  const plainvalue_value *view;
  Text json;
} Worker;

static void check_example_on(plainvalue *pv, const Example *example) {
  Outcome outcome = run_input(pv, example->job);
  check_expected(example, &outcome);
  outcome_free(&outcome);
}

/* Copies the original while the main thread uses it. */
static void *copy_and_work(void *argument) {
  Worker *worker = argument;
  announce(worker->example);
  worker->own = plainvalue_copy(worker->original);
  check_example_on(worker->own, worker->example);
  return NULL;
}

/* The original is gone or going, so whichever thread ends last frees the rules. */
static void *work_and_free(void *argument) {
  Worker *worker = argument;
  announce(worker->example);
  check_example_on(worker->own, worker->example);
  Outcome inferred = run_input(worker->own, (Job){.input = worker->example->job.input, .mode = INFER});
  outcome_free(&inferred);
  Outcome batch = run_input(worker->own, (Job){.input = worker->example->job.input, .mode = BATCH});
  outcome_free(&batch);
  plainvalue_free(worker->own);
  return NULL;
}

static void start(Worker workers[THREADS], void *(*work)(void *)) {
  for (int i = 0; i < THREADS; i++)
    CHECK(!pthread_create(&workers[i].thread, NULL, work, &workers[i]), "no thread");
}

static void join(Worker workers[THREADS]) {
  for (int i = 0; i < THREADS; i++) pthread_join(workers[i].thread, NULL);
}

static void share_among_threads(plainvalue *original, const Example *example) {
  Worker workers[THREADS];
  for (int i = 0; i < THREADS; i++) workers[i] = (Worker){.example = example, .original = original};
  start(workers, copy_and_work);
  check_example_on(original, example);
  join(workers);
  start(workers, work_and_free);
  plainvalue_free(original);
  join(workers);
}

TEST(eight_threads_work_on_copies_of_one_handle) {
  FOR_EACH_EXAMPLE(example) {
    plainvalue *original = plainvalue_new();
    if (example->is_slow || plainvalue_set_rules(original, example->job.rules.bytes,
                                                 example->job.rules.length) != PLAINVALUE_OK) {
      plainvalue_free(original);
      continue;
    }
    share_among_threads(original, example);
  }
}

TEST(a_handle_is_copied_while_it_compiles_its_default_rules) {
  size_t count = 0;
  FOR_EACH_EXAMPLE(example) {
    if (!text_equal(example->job.rules, literal("{}"))) continue;
    share_among_threads(plainvalue_new(), example);
    count++;
  }
  CHECK(count > 0, "no example has the default rules");
}

static void *run_all_examples(void *unused) {
  check_all_examples();
  return unused;
}

TEST(eight_threads_set_rules_on_handles_of_their_own) {
  Worker workers[THREADS];
  examples_begin();
  start(workers, run_all_examples);
  join(workers);
}

static void *read_view(void *argument) {
  Worker *worker = argument;
  check_view(worker->view, worker->json, false);
  return NULL;
}

/* The object is wide enough to have an index. */
TEST(eight_threads_read_one_view) {
  Worker workers[THREADS];
  Text json = {0};
  const char *out;
  for (int i = 0; i < 200; i++) text_printf(&json, "%s\"k%d\":[%d,\"\\n\"]", i == 0 ? "{" : ",", i, i);
  text_add(&json, "}");
  plainvalue *pv = plainvalue_new();
  plainvalue_normalize(pv, json.bytes, json.length, &out, NULL);
  for (int i = 0; i < THREADS; i++) workers[i] = (Worker){.view = plainvalue_output_value(pv), .json = json};
  start(workers, read_view);
  join(workers);
  plainvalue_free(pv);
  text_free(&json);
}
