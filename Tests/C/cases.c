/* The worked examples, through the C API. */
#include "check.h"
#include "examples.h"
#include "properties.h"

TEST(every_example_gives_what_it_states) { check_all_examples(); }

TEST(streams_give_the_same_at_every_chunk_size) {
  FOR_EACH_EXAMPLE(example) {
    Job job = example->job;
    for (job.chunk = 1; job.mode == STREAM && job.chunk <= job.input.length; job.chunk++) {
      trying("%s, in chunks of %zu", example->name.bytes, job.chunk);
      Outcome outcome = run_job(job);
      check_expected(example, &outcome);
      outcome_free(&outcome);
    }
  }
}

TEST(every_path_gives_the_same) {
  FOR_EACH_EXAMPLE(example) {
    Outcome outcome = run_job(example->job);
    check_paths_agree(example->job, &outcome);
    outcome_free(&outcome);
  }
}

TEST(earlier_calls_on_a_handle_change_nothing) {
  plainvalue *pv = plainvalue_new();
  FOR_EACH_EXAMPLE(example) {
    Outcome fresh = run_job(example->job), first = run_job_on(pv, example->job);
    check_same(&fresh, &first, "after other rules");
    if (fresh.status != PLAINVALUE_ERROR_RULES) {
      Outcome second = run_input(pv, example->job);
      check_same(&fresh, &second, "the second time");
      outcome_free(&second);
    }
    outcome_free(&fresh);
    outcome_free(&first);
  }
  plainvalue_free(pv);
}

TEST(a_copy_outlives_its_original) {
  FOR_EACH_EXAMPLE(example) {
    plainvalue *original = plainvalue_new();
    Outcome expected = run_job_on(original, example->job);
    plainvalue *copy = plainvalue_copy(original);
    CHECK(plainvalue_set_rules(original, "{}", 2) == PLAINVALUE_OK, "the original took no new rules");
    plainvalue_free(original);
    Outcome actual = run_input(copy, example->job);
    if (expected.status == PLAINVALUE_ERROR_RULES)
      CHECK(actual.status == PLAINVALUE_ERROR_RULES, "the copy of a handle with bad rules gave %d",
            actual.status);
    else
      check_same(&expected, &actual, "on the copy");
    plainvalue_free(copy);
    outcome_free(&expected);
    outcome_free(&actual);
  }
}

TEST(rules_inferred_from_any_example_accept_it) {
  FOR_EACH_EXAMPLE(example) {
    Job job = {.rules = literal("{}"), .input = example->job.input};
    Outcome normalized = run_job(job);
    job.mode = INFER;
    Outcome inferred = run_job(job);
    if (normalized.status != PLAINVALUE_OK) check_same(&normalized, &inferred, "inferring from bad input");
    CHECK(inferred.status == normalized.status, "inferring gave %d", inferred.status);
    check_inferred_rules_fit(job, &inferred);
    outcome_free(&normalized);
    outcome_free(&inferred);
  }
}
