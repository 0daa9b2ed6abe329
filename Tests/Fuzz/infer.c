/* Any sample: the inferred rules are the same each time, can be set, and accept the sample. */
#include "fuzz.h"
#include "properties.h"

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
  return mutate_job(data, size, room, seed, INFER);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Job job = split_job(data, size, INFER);
  Outcome inferred = run_job(job);
  check_output_is_json(job, &inferred);
  check_job_gives(job, &inferred, "the second time");
  check_inferred_rules_fit(job, &inferred);
  outcome_free(&inferred);
  return 0;
}
