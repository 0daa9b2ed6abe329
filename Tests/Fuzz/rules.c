/* Any rules on any document: output that fits the schema, the same on every path, and the same from a used
 * handle. */
#include "fuzz.h"
#include "properties.h"

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
  return mutate_job(data, size, room, seed, NORMALIZE);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Job job = split_job(data, size, NORMALIZE);
  plainvalue *pv = plainvalue_new();
  Outcome first = run_job_on(pv, job);
  if (first.status != PLAINVALUE_ERROR_RULES) {
    check_output_is_json(job, &first);
    check_output_fits_schema(job, &first);
    check_paths_agree(job, &first);
    Outcome other = run_input(pv, (Job){.input = first.status == PLAINVALUE_OK ? first.output : job.rules});
    Outcome second = run_input(pv, job);
    check_same(&first, &second, "on a used handle");
    outcome_free(&other);
    outcome_free(&second);
  }
  outcome_free(&first);
  plainvalue_free(pv);
  return 0;
}
