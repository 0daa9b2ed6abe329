/* Any rules on any stream: valid lines, the same however it is cut, and the same as record by record.
 * Its lines are also tried as a batch. */
#include "fuzz.h"
#include "properties.h"

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
  return mutate_job(data, size, room, seed, STREAM);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Job job = split_job(data, size, STREAM);
  Random random = random_from(data, size);
  Outcome whole = run_job(job);
  if (whole.status != PLAINVALUE_ERROR_RULES) {
    check_output_is_json(job, &whole);
    check_cuts_change_nothing(job, &whole, &random);
    check_stream_equals_documents(job, &whole);
    check_batch_equals_documents(job);
  }
  outcome_free(&whole);
  return 0;
}
