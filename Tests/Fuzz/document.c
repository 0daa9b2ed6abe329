/* Any bytes as a document: jansson's verdict and value, and the same result on every path. */
#include "fuzz.h"
#include "oracle.h"
#include "properties.h"

static const char *const busy_rules[] = {
    "{\"keys\":\"camel\",\"dates\":\"utc\"}",
    "{\"keys\":\"snake\",\"dates\":\"iso\",\"collisions\":\"last\",\"epochKeys\":[\"*\"],\"zone\":\"+05:"
    "45\"}",
    "{\"syntax\":\"relaxed\",\"badText\":\"replace\",\"nonFinite\":\"null\",\"duplicates\":\"first\"}",
    "{\"trim\":true,\"nulls\":[\"\"],\"bigIntegers\":\"string\",\"duplicates\":\"error\",\"keys\":"
    "\"constant\"}",
    "{\"output\":\"canonical\"}",
};

static void check_output_is_settled(Job job, const Outcome *first) {
  if (first->status != PLAINVALUE_OK) return;
  job.input = first->output;
  Outcome second = run_job(job);
  CHECK(text_equal(first->output, second.output), "%.*s became %.*s", SHOWN(first->output),
        SHOWN(second.output));
  outcome_free(&second);
}

static void check_pretty_holds_the_same(Job job, const Outcome *compact) {
  Outcome pretty = run_job((Job){.rules = literal("{\"output\":\"pretty\"}"), .input = job.input});
  job.input = pretty.output;
  Outcome again = run_job(job);
  CHECK(pretty.status == compact->status && text_equal(again.output, compact->output), "pretty: %.*s",
        SHOWN(pretty.output));
  outcome_free(&pretty);
  outcome_free(&again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Job job = {.rules = literal("{}"), .input = borrow(data, size)};
  check_against_jansson(job.input);
  Outcome plain = run_job(job);
  check_paths_agree(job, &plain);
  check_pretty_holds_the_same(job, &plain);
  outcome_free(&plain);

  Random random = random_from(data, size);
  size_t choice = random_below(&random, COUNT(busy_rules));
  job.rules = literal(busy_rules[choice]);
  Outcome busy = run_job(job);
  check_output_is_json(job, &busy);
  check_paths_agree(job, &busy);
  if (choice == 0) check_output_is_settled(job, &busy);
  outcome_free(&busy);
  return 0;
}
