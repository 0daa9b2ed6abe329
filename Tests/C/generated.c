/* Seeded property tests. */
#include <iconv.h>
#include <stdlib.h>
#include <string.h>

#include "check.h"
#include "documents.h"
#include "oracle.h"
#include "properties.h"
#include "rules.h"

static Outcome normalize(const char *rules, Text input) {
  return run_job((Job){.rules = literal(rules), .input = input});
}

static void for_each_document(uint64_t seed, void (*check)(Random *random, Text *messy, Text clean)) {
  Random random = {seed};
  for (int round = 0; round < 5000; round++) {
    Text messy = {0}, clean = {0};
    trying("round %d", round);
    generate_document(&random, &messy, &clean);
    check(&random, &messy, clean);
    text_free(&messy);
    text_free(&clean);
  }
}

static void check_exact(Random *random, Text *messy, Text clean) {
  static const char *const rules[] = {"{}", "{\"schema\":{}}", "{\"output\":\"pretty\"}"};
  Outcome first = normalize(PICK(random, rules), *messy), second = normalize("{}", first.output);
  CHECK(text_equal(second.output, clean), "expected <%.*s>, found <%.*s>", SHOWN(clean), SHOWN(first.output));
  CHECK(text_contains(first.output, "\n") || text_equal(first.output, clean), "not compact: %.*s",
        SHOWN(first.output));
  CHECK(json_object_size(first.counts) == 0, "a report on a document with nothing to report");
  outcome_free(&first);
  outcome_free(&second);
}

TEST(what_no_rule_touches_keeps_its_value) { for_each_document(1, check_exact); }

static void check_settled(Random *random, Text *messy, Text clean) {
  static const char *const styles[] = {"camel", "pascal", "snake", "kebab", "constant"}, *const dates[] = {
                                                                                             "iso", "utc"};
  (void)clean;
  Text rules = {0};
  text_printf(&rules, "{\"keys\":\"%s\",", PICK(random, styles));
  text_printf(&rules, "\"dates\":\"%s\"}", PICK(random, dates));
  Outcome first = normalize(rules.bytes, *messy);
  if (first.status != PLAINVALUE_ERROR_KEY) {
    /* The entries may differ: what stays unconverted is told again, at its new place. */
    Outcome again = normalize(rules.bytes, first.output);
    CHECK(again.status == first.status && text_equal(again.output, first.output), "again: <%.*s>",
          SHOWN(again.output));
    outcome_free(&again);
  }
  outcome_free(&first);
  text_free(&rules);
}

TEST(normalizing_keys_and_dates_twice_changes_nothing) { for_each_document(2, check_settled); }

static void check_all_paths(Random *random, Text *messy, Text clean) {
  (void)clean;
  json_t *rules = json_object();
  for (int i = 0; i < 4; i++) vary_rules(random, rules);
  if (one_in(random, 2)) damage(random, messy);
  Job job = {.rules = dump(rules), .input = *messy};
  trying("%s on %s", job.rules.bytes, messy->bytes);
  Outcome outcome = run_job(job);
  check_output_is_json(job, &outcome);
  check_paths_agree(job, &outcome);
  outcome_free(&outcome);
  text_free(&job.rules);
  json_decref(rules);
}

TEST(one_pass_equals_the_tape) { for_each_document(3, check_all_paths); }

/* The handle learns keys, and which follows which, from documents that are much alike. */
TEST(a_handle_that_has_seen_many_documents_equals_a_new_one) {
  static const char *const rules[] = {
      "{}", "{\"keys\":\"camel\",\"keepKeys\":[\"/*\"],\"epochKeys\":[\"created_*\"],\"dates\":\"utc\"}",
      "{\"keys\":\"snake\",\"schema\":{\"properties\":{\"userID0\":{\"$ref\":\"#\"},\"created_at1\":{}}}}"};
  Random random = {7};
  for (size_t i = 0; i < COUNT(rules); i++) {
    plainvalue *pv = plainvalue_new();
    CHECK(plainvalue_set_rules(pv, rules[i], strlen(rules[i])) == PLAINVALUE_OK, "%s", rules[i]);
    for (int round = 0; round < 6000; round++) {
      Job job = {.rules = literal(rules[i])};
      Text clean = {0};
      generate_document(&random, &job.input, &clean);
      for (int version = 0; version < 3; version++, damage(&random, &job.input)) {
        trying("round %d of %s", round, rules[i]);
        Outcome used = run_input(pv, job);
        check_job_gives(job, &used, "on a new handle");
        outcome_free(&used);
      }
      text_free(&job.input);
      text_free(&clean);
    }
    plainvalue_free(pv);
  }
}

static Text encoded(Text text, const char *encoding) {
  size_t room = 4 * text.length + 4;
  Text result = {malloc(room), 0, room};
  char *end = result.bytes;
  iconv_t converter = iconv_open(encoding, "UTF-8");
  CHECK(iconv(converter, &text.bytes, &text.length, &end, &room) == 0, "iconv cannot write %s", encoding);
  iconv_close(converter);
  result.length = (size_t)(end - result.bytes);
  return result;
}

/* Longer than the slices that the library cuts a chunk into, with one record that is longer too. */
TEST(a_long_stream_is_exact_in_every_encoding) {
  static const char *const encodings[] = {"UTF-8",  "UTF-16",   "UTF-16LE", "UTF-16BE",
                                          "UTF-32", "UTF-32LE", "UTF-32BE"};
  static const size_t chunks[] = {0, 7, 5000, 300000};
  Random random = {8};
  for (size_t i = 0; i < 2 * COUNT(encodings); i++) {
    bool is_array = i % 2;
    Text messy = {0}, clean = {0};
    text_add(&messy, is_array ? "[[" : "[");
    text_add(&clean, "[");
    for (int record = 0; record < 800; record++) {
      generate_document(&random, &messy, &clean);
      text_add(&messy, record < 300 ? "," : record == 300 ? "]" : "");
      text_add(&clean, record < 300 ? "," : record == 300 ? "]\n" : "\n");
      if (record >= 300) text_add(&messy, !is_array ? "\r\n" : record < 799 ? ",\n" : "]");
    }
    Job job = {.rules = literal(is_array ? "{\"records\":\"array\"}" : "{}"), .mode = STREAM};
    job.input = encoded(messy, encodings[i / 2]);
    for (size_t size = 0; size < COUNT(chunks); size++) {
      job.chunk = chunks[size];
      job.cuts = job.chunk > 0 ? &random : NULL;
      trying("%s in %s, chunks up to %zu", job.rules.bytes, encodings[i / 2], job.chunk);
      Outcome outcome = run_job(job);
      CHECK(text_equal(outcome.output, clean), "status %d %s", outcome.status,
            string_at(outcome.error, "message"));
      outcome_free(&outcome);
    }
    text_free(&job.input);
    text_free(&messy);
    text_free(&clean);
  }
}

/* `check` says whether the job put the property to the test; a third of them must. */
static void for_each_job(Mode mode, int rounds,
                         bool (*check)(Random *random, Job job, const Outcome *outcome)) {
  Random random = {4};
  int telling = 0;
  for (int round = 0; round < rounds; round++) {
    Job job = generate_job(&random, mode);
    if (one_in(&random, 8)) damage(&random, &job.input);
    trying("%s on %s", job.rules.bytes, job.input.bytes);
    Outcome outcome = run_job(job);
    check_output_is_json(job, &outcome);
    telling += check(&random, job, &outcome);
    outcome_free(&outcome);
    text_free(&job.rules);
    text_free(&job.input);
  }
  trying("all rounds");
  CHECK(telling > rounds / 3, "only %d of %d jobs told anything", telling, rounds);
}

static bool check_entries_span_values(Random *random, Job job, const Outcome *outcome) {
  (void)random;
  size_t index;
  json_t *entry;
  check_output_fits_schema(job, outcome);
  check_paths_agree(job, outcome);
  json_array_foreach(outcome->entries, index, entry) {
    size_t offset = (size_t)json_integer_value(json_object_get(entry, "offset"));
    size_t length = (size_t)json_integer_value(json_object_get(entry, "length"));
    if (!CHECK(offset + length <= job.input.length, "an entry lies outside the input")) continue;
    /* Text around a value is dropped with no `at`, and a value that is cut off cannot be read alone. */
    if (strcmp(string_at(entry, "action"), "dropped") || !json_object_get(entry, "at") ||
        text_contains(job.rules, "truncated"))
      continue;
    Outcome kept = normalize("{\"syntax\":\"repair\",\"badText\":\"replace\",\"nonFinite\":\"null\"}",
                             borrow(job.input.bytes + offset, length));
    CHECK(kept.status == PLAINVALUE_OK, "what was dropped at %zu is no value", offset);
    outcome_free(&kept);
  }
  return outcome->status == PLAINVALUE_OK;
}

TEST(any_rules_give_valid_output_and_a_report_that_spans_the_input) {
  for_each_job(NORMALIZE, 60000, check_entries_span_values);
}

static bool check_stream(Random *random, Job job, const Outcome *outcome) {
  check_cuts_change_nothing(job, outcome, random);
  if (one_in(random, 3)) check_batch_equals_documents(job);
  return check_stream_equals_documents(job, outcome);
}

TEST(a_stream_or_a_batch_equals_its_records_normalized_alone) { for_each_job(STREAM, 12000, check_stream); }

static bool check_inferred(Random *random, Job job, const Outcome *outcome) {
  (void)random;
  check_inferred_rules_fit(job, outcome);
  return outcome->status == PLAINVALUE_OK;
}

TEST(inferred_rules_accept_their_sample) { for_each_job(INFER, 10000, check_inferred); }
