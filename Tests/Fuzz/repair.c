/* Any bytes as text to repair: the output is JSON, reading it again repairs nothing, every place lies in the
 * text, and what a stricter syntax reads or suggests holds. */
#include <string.h>

#include "fuzz.h"
#include "oracle.h"
#include "properties.h"

static const char *const lenient_rules[] = {
    "{\"syntax\":\"repair\",\"report\":\"all\"}",
    "{\"syntax\":\"repair\",\"truncated\":\"drop\",\"nonFinite\":\"null\",\"report\":\"all\"}",
    "{\"syntax\":\"repair\",\"truncated\":\"keep\",\"badText\":\"replace\",\"report\":\"all\"}",
    "{\"syntax\":\"json5\",\"truncated\":\"keep\",\"nonFinite\":\"null\",\"limits\":{\"depth\":4}}",
    "{\"syntax\":\"relaxed\",\"truncated\":\"drop\"}",
    "{\"truncated\":\"keep\",\"badText\":\"replace\"}",
};

static json_int_t number_at(const json_t *object, const char *key) {
  return json_integer_value(json_object_get(object, key));
}

/* Places count in the UTF-8 form, which for UTF-16 is at most half as long again. */
static void check_places(Text input, const Outcome *outcome) {
  bool may_be_wide = text_has_nul(input) || text_contains(input, "\xFF\xFE") || text_contains(input, "\xFE\xFF");
  json_int_t end = (json_int_t)(may_be_wide ? input.length * 3 / 2 + 1 : input.length);
  size_t index;
  json_t *entry;
  CHECK(number_at(outcome->error, "offset") <= end, "an error past the end of the text");
  json_array_foreach(outcome->entries, index, entry) {
    json_int_t offset = number_at(entry, "offset"), length = number_at(entry, "length");
    CHECK(offset >= 0 && length >= 0 && offset + length <= end, "an entry outside the text: %s",
          string_at(entry, "message"));
  }
}

static void check_output_needs_no_repair(Job job, const Outcome *first) {
  if (first->status != PLAINVALUE_OK) return;
  job.input = first->output;
  Outcome second = run_job(job);
  CHECK(text_equal(first->output, second.output) && json_object_size(second.counts) == 0, "%.*s became %.*s",
        SHOWN(first->output), SHOWN(second.output));
  outcome_free(&second);
}

/* What `relaxed` reads, `repair` reads alike; and what only `repair` reads has a hint. */
static void check_against_relaxed(Text input) {
  if (text_contains(input, "\xE2\x80\xA8") || text_contains(input, "\xE2\x80\xA9") || text_has_nul(input)) return;
  Outcome relaxed = run_job((Job){.rules = literal("{\"syntax\":\"relaxed\"}"), .input = input});
  Outcome repaired = run_job((Job){.rules = literal("{\"syntax\":\"repair\"}"), .input = input});
  if (relaxed.status == PLAINVALUE_OK) {
    CHECK(text_equal(relaxed.output, repaired.output), "%.*s was repaired to %.*s", SHOWN(relaxed.output),
          SHOWN(repaired.output));
  } else {
    json_t *fix = json_object_get(relaxed.error, "fix");
    bool suggests_only_repair = json_object_size(fix) == 1 && !strcmp(string_at(fix, "syntax"), "repair");
    CHECK(repaired.status == PLAINVALUE_OK ? fix != NULL : !suggests_only_repair, "a wrong hint: %s",
          string_at(relaxed.error, "message"));
  }
  outcome_free(&relaxed);
  outcome_free(&repaired);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Random random = random_from(data, size);
  Job job = {.rules = literal(PICK(&random, lenient_rules)), .input = borrow(data, size)};
  Outcome outcome = run_job(job);
  check_output_is_json(job, &outcome);
  check_places(job.input, &outcome);
  check_output_needs_no_repair(job, &outcome);
  check_paths_agree(job, &outcome);
  check_against_relaxed(job.input);
  outcome_free(&outcome);
  return 0;
}
