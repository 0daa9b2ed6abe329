/* Any pattern on any text: every use of a pattern, and every equal way to write it, gives one verdict. */
#include "fuzz.h"
#include "oracle.h"

/* `spelling` is a printf format for the pattern. Text that is not UTF-8 gives a rules error. */
static plainvalue_status verdict(const char *keyword, const char *spelling, Text pattern, Text subject) {
  Text source = {0};
  text_printf(&source, spelling, (int)pattern.length, pattern.bytes);
  json_t *rules = json_pack("{s{ss}}", "schema", keyword, source.bytes),
         *string = json_stringn(subject.bytes, subject.length);
  Job job = {.rules = dump(rules), .input = dump(string)};
  Outcome outcome = run_job(job);
  CHECK(outcome.status != PLAINVALUE_OK || is_json(outcome.output), "not JSON: %.*s", SHOWN(outcome.output));
  outcome_free(&outcome);
  text_free(&job.rules);
  text_free(&job.input);
  text_free(&source);
  json_decref(rules);
  json_decref(string);
  return outcome.status;
}

static bool is_a_verdict(plainvalue_status status) {
  return status == PLAINVALUE_OK || status == PLAINVALUE_ERROR_VALUE;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static const char *const equal_spellings[] = {"(?:%.*s)", "^[^]*?(?:%.*s)", "[]|%.*s", "(?:%.*s){1}[^]*$"};
  Text subject = borrow(data, size), pattern = take_line(&subject);
  plainvalue_status plain = verdict("pattern", "%.*s", pattern, subject);
  if (!is_a_verdict(plain)) return 0;
  /* A longer spelling may pass the limit on a pattern's size, and so give no verdict. */
  Random random = random_from(data, size);
  const char *spelling = PICK(&random, equal_spellings);
  plainvalue_status respelled = verdict("pattern", spelling, pattern, subject);
  plainvalue_status extracted = verdict("x-extract", "%.*s", pattern, subject);
  CHECK(respelled == plain || !is_a_verdict(respelled), "%d, but %d as %s", plain, respelled, spelling);
  CHECK(extracted == plain || !is_a_verdict(extracted), "%d, but %d from x-extract", plain, extracted);
  return 0;
}
