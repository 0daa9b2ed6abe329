/* plainvalue_normalize_many. */
#include <string.h>

#include "check.h"
#include "examples.h"
#include "oracle.h"
#include "properties.h"

static const char *out;
static const int64_t *ends;

TEST(a_batch_of_any_examples_input_equals_its_documents) {
  FOR_EACH_EXAMPLE(example) {
    if (!example->is_slow) check_batch_equals_documents(example->job);
  }
}

TEST(documents_that_touch_are_read_apart) {
  const int64_t offsets[] = {2, 3, 5, 5, 10};
  plainvalue *pv = plainvalue_new();
  CHECK(plainvalue_normalize_many(pv, "??123[ 4 ]?", offsets, 4, &out, &ends) == PLAINVALUE_OK &&
            !strcmp(out, "123[4]") && !memcmp(ends, (int64_t[]){0, 1, 3, 3, 6}, sizeof offsets),
        "%s", out);
  /* The results may be the next call's input. */
  CHECK(plainvalue_normalize_many(pv, out, ends + 1, 3, &out, &ends) == PLAINVALUE_OK && !strcmp(out, "23[4]") &&
            !memcmp(ends, (int64_t[]){0, 2, 2, 5}, 4 * sizeof *ends),
        "%s", out);
  plainvalue_free(pv);
}

TEST(an_error_names_its_record_and_a_place_in_that_document) {
  Outcome outcome = run_job((Job){.rules = literal("{}"), .input = literal("[1]\n\n[1,?]"), .mode = BATCH});
  CHECK(json_integer_value(json_object_get(outcome.error, "record")) == 2 &&
            json_integer_value(json_object_get(outcome.error, "offset")) == 3 &&
            text_starts_with(literal(string_at(outcome.error, "message")), literal("record 2: line 1, column 4: ")),
        "%s", string_at(outcome.error, "message"));
  outcome_free(&outcome);
}

TEST(dropped_documents_are_counted_past_the_reports_limit) {
  Job job = {.rules = literal("{\"badRecords\":\"drop\",\"limits\":{\"report\":2,\"bytes\":4}}"),
             .input = literal("?\n12345\n1\n[\n12345\n2"),
             .mode = BATCH};
  Outcome outcome = run_job(job);
  CHECK(text_equal(outcome.output, literal("\n\n1\n\n\n2\n")), "%.*s", SHOWN(outcome.output));
  CHECK(json_integer_value(json_object_get(outcome.counts, "dropped")) == 4 && json_array_size(outcome.entries) == 2,
        "the report");
  outcome_free(&outcome);
}

TEST(a_wide_number_is_seen_though_results_touch) {
  const char *rules = "{\"wideNumbers\":\"report\"}";
  plainvalue *pv = plainvalue_new();
  plainvalue_set_rules(pv, rules, strlen(rules));
  plainvalue_normalize_many(pv, "[]1e999{}", (int64_t[]){0, 2, 7, 9}, 3, &out, &ends);
  CHECK(strstr(plainvalue_report_json(pv), "\"wideNumbers\":true"), "%s", plainvalue_report_json(pv));
  plainvalue_free(pv);
}

TEST(bad_offsets_and_pointers_are_an_argument_error) {
  static const int64_t bad[][3] = {{-1, 1, 2}, {0, 2, 1}, {0, -1, 2}, {1, 0, 2}, {0, 1, INT64_MIN}, {0, 1, INT64_MAX}};
  const int64_t good[] = {0, 1, 2}, empty[] = {5, 5};
  plainvalue *pv = plainvalue_new();
  for (size_t i = 0; i < COUNT(bad); i++) {
    ends = good;
    CHECK(plainvalue_normalize_many(pv, "12", bad[i], 2, &out, &ends) == PLAINVALUE_ERROR_ARGUMENT && !*out && !ends &&
              !plainvalue_output_value(pv),
          "row %zu", i);
  }
  plainvalue_status refusals[] = {plainvalue_normalize_many(NULL, "12", good, 2, &out, &ends),
                                  plainvalue_normalize_many(pv, NULL, good, 2, &out, &ends),
                                  plainvalue_normalize_many(pv, "12", NULL, 2, &out, &ends),
                                  plainvalue_normalize_many(pv, "12", good, SIZE_MAX, &out, &ends),
                                  plainvalue_normalize_many(pv, "12", good, 2, NULL, &ends),
                                  plainvalue_normalize_many(pv, "12", good, 2, &out, NULL)};
  for (size_t i = 0; i < COUNT(refusals); i++) CHECK(refusals[i] == PLAINVALUE_ERROR_ARGUMENT, "call %zu", i);
  CHECK(plainvalue_normalize_many(pv, NULL, NULL, 0, &out, &ends) == PLAINVALUE_OK && ends[0] == 0, "no documents");
  CHECK(plainvalue_normalize_many(pv, NULL, empty, 1, &out, &ends) == PLAINVALUE_OK && ends[1] == 0, "an empty one");
  plainvalue_free(pv);
}
