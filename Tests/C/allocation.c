/* Every allocation fails: the Nth alone, and all from the Nth on, for each N. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "allocator.h"
#include "check.h"
#include "examples.h"
#include "rules.h"

static void check_memory_or_right(const Outcome *expected, const Outcome *actual) {
  if (actual->status == PLAINVALUE_ERROR_MEMORY) {
    CHECK(allocator.refusals > 0, "out of memory, though none was refused");
    CHECK(text_starts_with(expected->output, actual->output), "wrong records came first: %.*s",
          SHOWN(actual->output));
  } else if (details_may_be_missing) {
    CHECK(actual->status == expected->status && text_equal(actual->output, expected->output),
          "status %d, <%.*s>", actual->status, SHOWN(actual->output));
  } else {
    check_same(expected, actual, "short of memory");
  }
}

/* One life of a handle and of its copy. Afterwards, with memory to spare, the handle must do the job. */
static void live_short_of_memory(Job job, const Outcome *expected) {
  plainvalue *pv = plainvalue_new();
  if (!pv) return;
  bool has_rules = plainvalue_set_rules(pv, job.rules.bytes, job.rules.length) == PLAINVALUE_OK;
  plainvalue_free(plainvalue_copy(pv));
  Outcome starved = has_rules ? run_input(pv, job) : run_job_on(pv, job);
  check_memory_or_right(expected, &starved);
  allocator.fail_at = 0;
  details_may_be_missing = false;
  Outcome fed = has_rules ? run_input(pv, job) : run_job_on(pv, job);
  check_same(expected, &fed, "once memory is back");
  plainvalue_free(pv);
  outcome_free(&starved);
  outcome_free(&fed);
}

/* The work is quadratic in a job's allocations. A job that makes thousands only repeats itself, so its later
 * ones are sampled. */
static void fail_every_allocation(const char *name, Job job) {
  allocator = (Allocator){0};
  Outcome expected = run_job(job);
  bool is_sampled = allocator.requests > 2000;
  for (int keeps_failing = 0; keeps_failing < 2; keeps_failing++) {
    size_t request = 0;
    do {
      request += is_sampled ? 1 + request / 8 : 1;
      allocator = (Allocator){.fail_at = request, .keeps_failing = keeps_failing};
      trying("request %zu%s, mode %d: %s", request, keeps_failing ? " and all later" : "", job.mode, name);
      live_short_of_memory(job, &expected);
      CHECK(allocator.blocks == 0, "%zu blocks leaked", allocator.blocks);
    } while (allocator.refusals > 0);
    CHECK(request > 1, "the library does not use the watched allocator");
  }
  outcome_free(&expected);
}

TEST(every_allocation_of_every_example_may_fail) {
  FOR_EACH_EXAMPLE(example) {
    Job job = example->job;
    job.chunk = 7;
    if (!example->is_slow) fail_every_allocation(example->name.bytes, job);
  }
}

/* They are compiled by the first call that needs them. */
TEST(every_allocation_of_the_default_rules_may_fail) {
  for (int mode = 0; mode < MODE_COUNT; mode++) {
    Job job = {.rules = literal("{}"), .input = literal("{\"a\": [1.10]}\n"), .mode = (Mode)mode};
    allocator = (Allocator){0};
    Outcome expected = run_job(job);
    size_t request = 0;
    do {
      allocator = (Allocator){.fail_at = ++request};
      trying("request %zu, mode %d", request, mode);
      plainvalue *pv = plainvalue_new();
      if (!pv) continue;
      Outcome starved = run_input(pv, job);
      check_memory_or_right(&expected, &starved);
      allocator.fail_at = 0;
      details_may_be_missing = false;
      Outcome fed = run_input(pv, job);
      check_same(&expected, &fed, "once memory is back");
      plainvalue_free(pv);
      outcome_free(&starved);
      outcome_free(&fed);
      CHECK(allocator.blocks == 0, "%zu blocks leaked", allocator.blocks);
    } while (allocator.refusals > 0);
    outcome_free(&expected);
  }
}

/* The calls that no job makes. Each writes down what it got, and stops at its first failure. */
static plainvalue_status read_and_split_rules(plainvalue *pv, Text *got) {
  const char *text = "{\"a\": [1.10, \"x\"], /* why */ \"b\": {},}", *out;
  plainvalue_status status = plainvalue_read_rules(pv, text, strlen(text), &out, NULL);
  text_add(got, out);
  if (status != PLAINVALUE_OK) return status;
  status = plainvalue_split_rules(pv, text, strlen(text), &out, NULL);
  text_add(got, out);
  return status;
}

static plainvalue_status list_references(plainvalue *pv, Text *got) {
  const char *text = "{\"schema\": {\"$id\": \"http://a.example/b\", \"not\": {\"$ref\": \"c\"}}}", *out;
  plainvalue_status status = plainvalue_list_references(pv, text, strlen(text), &out, NULL);
  text_add(got, out);
  return status;
}

static plainvalue_status find_in_rules(plainvalue *pv, Text *got) {
  const char *text = "{\"nulls\": [\"-\"]}", *out;
  plainvalue_status status = plainvalue_find_in_rules(pv, text, strlen(text), "/nulls/0", 8, &out, NULL);
  text_add(got, out);
  return status;
}

/* No system has a zone of this name, so the folder is searched. */
static plainvalue_status read_a_time_in_a_folders_zone(plainvalue *pv, Text *got) {
  const char *rules = "{\"dates\":\"utc\",\"zone\":\"Berlin\"}", *json = "\"2024-03-05 10:20\"", *out;
  char folder[4096];
  snprintf(folder, sizeof folder, "%s/Europe", getenv("TZDIR") ? getenv("TZDIR") : "/usr/share/zoneinfo");
  plainvalue_status status = plainvalue_set_rules_with_zones(pv, rules, strlen(rules), folder);
  if (status == PLAINVALUE_OK) status = plainvalue_normalize(pv, json, strlen(json), &out, NULL);
  if (status != PLAINVALUE_OK) return status;
  int64_t seconds;
  if (!plainvalue_get_time(plainvalue_output_value(pv), &seconds, NULL)) return PLAINVALUE_ERROR_MEMORY;
  text_printf(got, "%lld", (long long)seconds);
  return status;
}

static plainvalue_status find_the_last_records_place(plainvalue *pv, Text *got) {
  const char *out;
  int64_t place[4];
  Text lines = {0};
  text_repeat(&lines, "[1]\n", 300);
  plainvalue_counts counts;
  plainvalue_keep_places(pv);
  plainvalue_keep_counts(pv, &counts);
  plainvalue_status status = plainvalue_stream_feed(pv, lines.bytes, lines.length, &out, NULL);
  plainvalue_keep_counts(pv, NULL);
  text_free(&lines);
  if (status == PLAINVALUE_OK && plainvalue_record_place(pv, (size_t)counts.records - 1, place))
    text_printf(got, "line %lld at %lld", (long long)place[1], (long long)place[2]);
  return status;
}

TEST(every_allocation_of_the_calls_for_bindings_may_fail) {
  static const struct {
    plainvalue_status (*use)(plainvalue *, Text *);
    const char *expected;
  } uses[] = {
      {read_and_split_rules, "{\"a\":[1.10,\"x\"],\"b\":{}}{\"a\":\"[1.10,\\\"x\\\"]\",\"b\":\"{}\"}"},
      {list_references, "[{\"path\":\"/schema\",\"id\":\"http://a.example/b\"},"
                        "{\"path\":\"/schema/not/$ref\",\"uri\":\"http://a.example/c\"}]"},
      {find_in_rules, "[{\"json\":\"\\\"-\\\"\",\"offset\":11,\"line\":1,\"column\":12}]"},
      {read_a_time_in_a_folders_zone, "1709630400"},
      {find_the_last_records_place, "line 300 at 1196"},
  };
  for (size_t i = 0; i < 2 * COUNT(uses); i++) {
    size_t request = 0;
    do {
      allocator = (Allocator){.fail_at = ++request, .keeps_failing = i % 2};
      trying("request %zu%s, use %zu", request, i % 2 ? " and all later" : "", i / 2);
      Text got = {0};
      plainvalue *pv = plainvalue_new();
      plainvalue_status status = pv ? uses[i / 2].use(pv, &got) : PLAINVALUE_ERROR_MEMORY;
      if (status == PLAINVALUE_ERROR_MEMORY)
        CHECK(allocator.refusals > 0, "out of memory, though none was refused");
      else
        CHECK(text_equal(got, literal(uses[i / 2].expected)), "status %d, <%.*s>", status, SHOWN(got));
      plainvalue_free(pv);
      text_free(&got);
      CHECK(allocator.blocks == 0, "%zu blocks leaked", allocator.blocks);
    } while (allocator.refusals > 0);
  }
}

TEST(every_allocation_of_inference_may_fail) {
  FOR_EACH_EXAMPLE(example) {
    if (example->is_frozen || example->job.input.length > 100)
      fail_every_allocation(
          example->name.bytes,
          (Job){.rules = example->job.mode == STREAM ? literal("{\"records\":\"lines\"}") : literal("{}"),
                .input = example->job.input,
                .mode = INFER});
  }
}

TEST(every_allocation_of_generated_jobs_may_fail) {
  Random random = {6};
  for (int round = 0; round < 600; round++) {
    Job job = generate_job(&random, (Mode)(round % MODE_COUNT));
    job.chunk = 50;
    fail_every_allocation(job.rules.bytes, job);
    text_free(&job.rules);
    text_free(&job.input);
  }
}

/* Small jobs fit each buffer's first block; these make the buffers move while they are in use. */
TEST(every_growth_of_a_buffer_may_fail) {
  static const char *const rules[] = {"{\"keys\":\"camel\",\"dates\":\"utc\",\"badText\":\"replace\"}",
                                      "{\"keys\":\"snake\",\"output\":\"canonical\",\"badText\":\"replace\"}",
                                      "{\"records\":\"array\",\"badRecords\":\"drop\"}",
                                      "{\"coerce\":true,\"lossy\":true,\"badText\":\"replace\",\"report\":"
                                      "\"all\",\"schema\":{\"uniqueItems\":true,"
                                      "\"items\":{\"anyOf\":[{\"type\":\"string\"},{\"type\":\"object\","
                                      "\"properties\":{\"tags\":{\"type\":\"array\","
                                      "\"x-collect\":\"tag_{n}\",\"items\":{\"type\":\"integer\"}}}}]}}}"};
  Text input = {0};
  text_add(&input, "[{");
  for (int i = 0; i < 150; i++)
    text_printf(&input, "\"tag_%d\":\"%s\",", i, i % 5 ? "12" : "2024-03-05 10:20+03");
  text_add(&input, "\"deep\":");
  text_repeat(&input, "[", 150);
  text_repeat(&input, "]", 150);
  text_add(&input, "},\"");
  text_repeat(&input, "long\\n\\ud83d", 600);
  text_add(&input, "\"]");
  for (size_t i = 0; i < MODE_COUNT * COUNT(rules); i++)
    fail_every_allocation(
        rules[i / MODE_COUNT],
        (Job){.rules = literal(rules[i / MODE_COUNT]), .input = input, .mode = (Mode)(i % MODE_COUNT), .chunk = 999});
  text_free(&input);
}

/* Enough records for the predictor to learn several kinds, and defaults that make a replay's output move. */
TEST(every_allocation_of_the_predictor_may_fail) {
  static const char *const rules[] = {
      "{\"keys\":\"camel\"}",
      "{\"schema\":{\"items\":{\"properties\":{\"note\":{\"default\":\"a text that is longer than its record\"}}}}}"};
  Text input = {0};
  text_add(&input, "[");
  for (int i = 0; i < 400; i++)
    text_printf(&input, "{\"row_id\":%d,\"kind_%d\":[[[[[[[[[[1,2]]]]]]]]]],\"name\":\"n\"},", i, i / 50);
  text_add(&input, "{}]");
  for (size_t i = 0; i < COUNT(rules); i++)
    fail_every_allocation(rules[i], (Job){.rules = literal(rules[i]), .input = input});
  text_free(&input);
}
