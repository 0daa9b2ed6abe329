/* The edges of the caller's memory: unreadable pages, impossible lengths and a small stack. */
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "check.h"
#include "documents.h"
#include "examples.h"
#include "oracle.h"

enum { DEPTH = 100000, SMALL_STACK = 64 * 1024 };

static void check_at_dead_pages(Job job) {
  Outcome expected = run_job(job);
  job.placement = BEFORE_A_DEAD_PAGE;
  check_job_gives(job, &expected, "before a dead page");
  job.placement = AFTER_A_DEAD_PAGE;
  check_job_gives(job, &expected, "after a dead page");
  outcome_free(&expected);
}

static void check_every_length(Job job) {
  for (size_t length = job.input.length + 1; length-- > 0;) {
    job.input.length = length;
    check_at_dead_pages(job);
  }
}

TEST(input_may_touch_an_unreadable_page_at_every_length) {
  FOR_EACH_EXAMPLE(example) check_every_length(example->job);
}

TEST(a_replayed_gap_may_touch_an_unreadable_page) {
  Text input = literal("{\"a_key_that_is_longer_than_one_block_and_than_a_second_one_as_well\": [1.5, {\"b\":\"c\"}],"
                       "\"d\":[[true                                                                       ]]}");
  check_every_length((Job){.rules = literal("{\"keys\":\"camel\"}"), .input = input, .lesson = input});
  check_every_length((Job){.rules = literal("{\"schema\":{}}"), .input = input, .lesson = input});
}

TEST(a_batch_and_its_offsets_may_touch_an_unreadable_page) {
  FOR_EACH_EXAMPLE(example) {
    if (!example->is_slow)
      check_at_dead_pages((Job){.rules = example->job.rules, .input = example->job.input, .mode = BATCH});
  }
  check_every_length((Job){.rules = literal("{\"badRecords\":\"drop\",\"keys\":\"camel\"}"),
                           .input = literal("1\n\n{\"a_key_that_is_longer_than_one_block\":[1.5e3,\"\\u00e9\",null]}\n2"),
                           .mode = BATCH});
}

TEST(rules_may_touch_an_unreadable_page_at_every_length) {
  FOR_EACH_EXAMPLE(example) {
    Job job = example->job;
    if (example->is_frozen)
      for (job.rules.length = 0; job.rules.length < example->job.rules.length; job.rules.length++)
        check_at_dead_pages(job);
  }
}

TEST(every_kind_of_token_may_touch_an_unreadable_page) {
  static const char *const rules[] = {
      "{\"keys\":\"camel\",\"dates\":\"utc\",\"trim\":true}", "{\"schema\":{}}", "{\"wrappers\":\"mongodb\"}",
      "{\"syntax\":\"repair\",\"truncated\":\"keep\"}", "{\"output\":\"canonical\"}",
      "{\"coerce\":true,\"schema\":{\"items\":{\"type\":\"number\",\"minimum\":1}}}",
      "{\"records\":\"array\",\"syntax\":\"relaxed\",\"badText\":\"replace\"}"};
  static const struct {
    const char *start, *filling, *end;
  } tokens[] = {{"\"", "x", "\""},
                {"\"", "é", "\""},
                {"\"", "x", "\\ud83d\\ude00\""},
                {"", " ", "true"},
                {"null", " ", ""},
                {"1", "0", ""},
                {"[0.", "5", "e1]"},
                {"[\"1.", "5", "\"]"},
                {"{\"", "k", "\":0}"},
                {"[/*", "*", "/1]"},
                {"[1]//", "x", ""},
                {"\"2024-03-05T10:20:30.", "1", "Z\""}};
  for (size_t i = 0; i < COUNT(tokens) * COUNT(rules) * 3; i++) {
    Job job = {.rules = literal(rules[i / 3 % COUNT(rules)]), .mode = (Mode)(i % 3), .on_tape = i % 3 == STREAM};
    size_t token = i / 3 / COUNT(rules);
    for (size_t count = 0; count <= 70; count++) {
      text_add(&job.input, tokens[token].start);
      text_repeat(&job.input, tokens[token].filling, count);
      trying("%s, mode %d, on %s", job.rules.bytes, job.mode, job.input.bytes);
      check_at_dead_pages(job);
      text_add(&job.input, tokens[token].end);
      check_at_dead_pages(job);
      text_free(&job.input);
    }
  }
}

/* The handle predicts what lies between values, so the cut may fall inside a gap that it expects. */
TEST(a_remembered_gap_is_not_compared_past_the_input) {
  Random random = {5};
  for (int round = 0; round < 40; round++) {
    Job job = {.rules = literal("{\"keys\":\"camel\"}"), .placement = BEFORE_A_DEAD_PAGE};
    Text whole = {0}, clean = {0};
    plainvalue *pv = plainvalue_new();
    generate_document(&random, &whole, &clean);
    for (size_t length = 0; length < whole.length && length < 300; length++) {
      job.input = whole;
      Outcome taught = length == 0 ? run_job_on(pv, job) : run_input(pv, job);
      job.input = borrow(whole.bytes, length);
      Outcome cut = run_input(pv, job);
      check_job_gives(job, &cut, "on a new handle");
      outcome_free(&taught);
      outcome_free(&cut);
    }
    plainvalue_free(pv);
    text_free(&whole);
    text_free(&clean);
  }
}

TEST(a_length_past_the_limit_is_refused_before_any_byte_is_read) {
  static const size_t lengths[] = {(size_t)1 << 31, (size_t)1 << 32, SIZE_MAX / 2, SIZE_MAX / 2 + 1,
                                   SIZE_MAX};
  const char *dead = mmap(NULL, 4096, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), *out;
  const char *most = "{\"limits\":{\"bytes\":2147483647}}";
  plainvalue *pv = plainvalue_new();
  for (size_t i = 0; i < COUNT(lengths); i++) {
    trying("%zu bytes", lengths[i]);
    CHECK(plainvalue_set_rules(pv, dead, lengths[i]) != PLAINVALUE_OK, "plainvalue_set_rules");
    CHECK(plainvalue_set_rules(pv, most, strlen(most)) == PLAINVALUE_OK, "%s", plainvalue_error_message(pv));
    CHECK(plainvalue_normalize(pv, dead, lengths[i], &out, NULL) == PLAINVALUE_ERROR_LIMIT,
          "plainvalue_normalize");
    CHECK(is_json(literal(plainvalue_error_json(pv))), "%s", plainvalue_error_json(pv));
    CHECK(plainvalue_infer(pv, dead, lengths[i], &out, NULL) == PLAINVALUE_ERROR_LIMIT, "plainvalue_infer");
    /* A chunk may be longer than a record, but no object is longer than this. */
    if (lengths[i] > PTRDIFF_MAX)
      CHECK(plainvalue_stream_feed(pv, dead, lengths[i], &out, NULL) != PLAINVALUE_OK,
            "plainvalue_stream_feed");
  }
  plainvalue_free(pv);
}

TEST(limits_past_what_the_library_can_hold_are_refused) {
  static const char *const rules[] = {
      "{\"limits\":{\"bytes\":2147483648}}", "{\"limits\":{\"depth\":100001}}",
      "{\"limits\":{\"bytes\":18446744073709551617}}", "{\"limits\":{\"report\":-1}}"};
  for (size_t i = 0; i < COUNT(rules); i++) {
    Outcome outcome = run_job((Job){.rules = literal(rules[i]), .input = literal("1")});
    CHECK(
        outcome.status == PLAINVALUE_ERROR_RULES && !strncmp(string_at(outcome.error, "path"), "/limits/", 8),
        "%s", rules[i]);
    outcome_free(&outcome);
  }
}

static void *call_body(void *body) {
  (*(void (**)(void))body)();
  return NULL;
}

/* The test's own frames share the stack, so the library has a little less. */
static void on_a_small_stack(void (*body)(void)) {
  pthread_attr_t attributes;
  pthread_t thread;
  /* Code that counts its coverage has larger frames than any that is shipped. */
  size_t size = getenv("LLVM_PROFILE_FILE") ? 2 * SMALL_STACK : SMALL_STACK;
  pthread_attr_init(&attributes);
  pthread_attr_setguardsize(&attributes, 1 << 20);
  if (CHECK(!pthread_attr_setstacksize(&attributes, size) &&
                !pthread_create(&thread, &attributes, call_body, &body),
            "no thread"))
    pthread_join(thread, NULL);
  pthread_attr_destroy(&attributes);
}

TEST(every_example_runs_on_a_64_kib_stack) {
  examples_begin();
  on_a_small_stack(check_all_examples);
}

static Text nested(const char *before, const char *open, size_t depth, const char *core, const char *close,
                   const char *after) {
  Text text = {0};
  text_add(&text, before);
  text_repeat(&text, open, depth);
  text_add(&text, core);
  text_repeat(&text, close, depth);
  text_add(&text, after);
  return text;
}

static void check_deep_documents(void) {
  static const struct {
    const char *rules, *open, *core, *close;
    plainvalue_status status;
    const char *clean_core; /* with it in place of the core, the input is the output */
  } jobs[] = {
      {"", "[", "1", "]", PLAINVALUE_OK, "1"},
      {"\"keys\":\"camel\",\"keepKeys\":[\"/**/b\"],", "{\"a\":", "1", "}", PLAINVALUE_OK, "1"},
      {"", "{\"a\":", "1,\"a\":2", "}", PLAINVALUE_OK, "2"},
      {"\"schema\":{},", "[", "1", "]", PLAINVALUE_OK, "1"},
      {"\"syntax\":\"repair\",", "[", "True", "]", PLAINVALUE_OK, "true"},
      {"\"wrappers\":\"mongodb\",", "[", "{\"$oid\":\"a\"}", "]", PLAINVALUE_ERROR_LIMIT, NULL},
      {"\"output\":\"canonical\",", "{\"a\":", "1.0", "}", PLAINVALUE_OK, "1"},
      {"\"schema\":{\"items\":{\"$ref\":\"#\"}},", "[", "1", "]", PLAINVALUE_OK, "1"},
      {"\"schema\":{\"uniqueItems\":true},", "[", "1", "]", PLAINVALUE_OK, "1"},
      {"\"lossy\":true,\"schema\":{\"type\":\"array\",\"items\":{\"$ref\":\"#\"}},", "[", "1", "]",
       PLAINVALUE_OK, ""},
      {"\"schema\":{\"anyOf\":[{\"type\":\"null\"},{\"type\":\"object\",\"properties\":{\"a\":{\"$ref\":\"#"
       "\"}}}]},",
       "{\"a\":", "null", "}", PLAINVALUE_OK, "null"},
      {"\"schema\":{\"type\":\"array\",\"items\":{\"$ref\":\"#\"}},", "[", "1", "]", PLAINVALUE_ERROR_VALUE,
       NULL},
      {"", "{\"a\":", "?", "}", PLAINVALUE_ERROR_SYNTAX, NULL},
      {"", "[", "[]", "]", PLAINVALUE_ERROR_LIMIT, NULL},
      {"\"output\":\"pretty\",", "[", "1", "]", PLAINVALUE_ERROR_LIMIT, NULL},
  };
  static const Mode modes[] = {NORMALIZE, NORMALIZE, STREAM, BATCH};
  for (size_t i = 0; i < COUNT(modes) * COUNT(jobs); i++) {
    size_t row = i / COUNT(modes), way = i % COUNT(modes);
    Job job = {.mode = modes[way], .chunk = 4096, .on_tape = way == 0};
    if (job.mode == STREAM && strstr(jobs[row].rules, "pretty")) continue;
    text_printf(&job.rules, "{%s\"limits\":{\"depth\":%d,\"bytes\":10000000}}", jobs[row].rules, DEPTH);
    job.input = nested("", jobs[row].open, DEPTH, jobs[row].core, jobs[row].close, "");
    trying("%s, mode %d, on %s", job.rules.bytes, job.mode, jobs[row].core);
    Outcome outcome = run_job(job);
    CHECK(outcome.status == jobs[row].status, "status %d: %.200s", outcome.status,
          string_at(outcome.error, "message"));
    if (jobs[row].clean_core) {
      Text clean = nested("", jobs[row].open, DEPTH, jobs[row].clean_core, jobs[row].close,
                          job.mode == NORMALIZE ? "" : "\n");
      CHECK(text_equal(outcome.output, clean), "%zu bytes of output, not %zu", outcome.output.length,
            clean.length);
      text_free(&clean);
    }
    outcome_free(&outcome);
    text_free(&job.rules);
    text_free(&job.input);
  }
}

TEST(documents_100000_deep_run_on_a_64_kib_stack) { on_a_small_stack(check_deep_documents); }

static void check_deep_sample(void) {
  Job job = {.rules = literal("{\"limits\":{\"depth\":100000,\"bytes\":10000000}}"), .mode = INFER};
  job.input = nested("", "[{\"a\":", DEPTH / 2, "1", "}]", "");
  Outcome inferred = run_job(job);
  if (inferred.status != PLAINVALUE_ERROR_LIMIT) {
    Outcome applied = run_job((Job){.rules = inferred.output, .input = job.input});
    CHECK(text_equal(applied.output, job.input), "%.200s", string_at(applied.error, "message"));
    outcome_free(&applied);
  }
  outcome_free(&inferred);
  text_free(&job.input);
}

TEST(a_sample_100000_deep_is_inferred_from_on_a_64_kib_stack) { on_a_small_stack(check_deep_sample); }

/* At each depth the rules are either refused as such, or they work. */
static void check_deep_rules(void) {
  static const char *const shapes[][5] = {
      {"{\"schema\":", "{\"items\":", "{}", "}", "}"},
      {"{\"schema\":", "{\"allOf\":[", "{}", "]}", "}"},
      {"{\"schema\":", "{\"anyOf\":[false,", "{}", "]}", "}"},
      {"{\"schema\":", "{\"properties\":{\"a\":", "{}", "}}", "}"},
      {"{\"schema\":{\"default\":", "[", "", "]", "}}"},
      {"{\"schema\":{\"enum\":[[\"a\"],", "[", "", "]", "]}}"},
      {"{\"schema\":{\"items\":{\"pattern\":\"", "(", "a", ")", "\"}}}"},
      {"{\"schema\":{\"items\":{\"pattern\":\"", "(?:b|", "a", ")*", "\"}}}"},
      {"{\"keys\":\"camel\",\"keepKeys\":[\"", "/**", "", "/*", "\"]}"},
      {"{\"$comment\":", "[", "", "]", "}"},
  };
  for (size_t i = 0; i < COUNT(shapes); i++) {
    for (size_t depth = 10; depth <= DEPTH; depth *= 10) {
      Job job = {.input = literal("[\"a\"]")};
      job.rules = nested(shapes[i][0], shapes[i][1], depth, shapes[i][2], shapes[i][3], shapes[i][4]);
      trying("%s%s, %zu deep", shapes[i][0], shapes[i][1], depth);
      Outcome outcome = run_job(job);
      CHECK(text_equal(outcome.output, job.input) || (depth > 10 && outcome.status == PLAINVALUE_ERROR_RULES),
            "status %d: %.200s", outcome.status, string_at(outcome.error, "message"));
      outcome_free(&outcome);
      text_free(&job.rules);
    }
  }
}

TEST(rules_100000_deep_work_or_are_refused_on_a_64_kib_stack) { on_a_small_stack(check_deep_rules); }
