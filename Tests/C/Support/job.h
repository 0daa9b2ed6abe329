/* Calls the library as a careful host would, and checks on every call what the header promises of all calls.
 */
#ifndef JOB_H
#define JOB_H

#include <jansson.h>

#include "plainvalue.h"
#include "text.h"

/* The library's probes for tests. They are NULL in a build that does not show them. */
enum { IN_ONE_PASS, VALUES_ON_TAPE, ROWS_ON_TAPE, DOCUMENTS_ON_TAPE };
__attribute__((weak)) void pv_probe_use_tape(plainvalue *pv);
__attribute__((weak)) void pv_probe_predict_eagerly(plainvalue *pv);
__attribute__((weak)) long pv_probe_count(plainvalue *pv, int way);

/* A batch's documents are the input's lines, and its output has a line for each, whose own line feeds are spaces. */
typedef enum { NORMALIZE, STREAM, INFER, BATCH, MODE_COUNT } Mode;

/* Where the library finds each input. Wherever that is, it is gone as soon as the call returns. */
typedef enum {
  ON_THE_HEAP,        /* in a block of its exact size, for valgrind and ASan to watch */
  BEFORE_A_DEAD_PAGE, /* read-only, and the byte after it is unreadable */
  AFTER_A_DEAD_PAGE,  /* read-only, and the byte before it is unreadable */
} Placement;

typedef struct {
  Text rules, input;
  Mode mode;
  Placement placement;
  size_t chunk; /* a stream's chunk size; 0 for all at once */
  Random *cuts; /* if set, each chunk has a random size up to `chunk`, 0 included */
  bool on_tape; /* never try the one-pass writer, if the build has probes */
  Text lesson;  /* if set, the predictor learns from this input first, if the build has probes */
} Job;

/* A stream's outputs, counts and entries are added up over its calls. */
typedef struct {
  plainvalue_status status;
  Text output;
  json_t *error, *counts, *entries;
} Outcome;

/* On a new handle. If the rules are refused, that is the outcome. */
Outcome run_job(Job job);
Outcome run_job_on(plainvalue *pv, Job job);

/* Under the rules that the handle has. */
Outcome run_input(plainvalue *pv, Job job);

/* Adds one result to a batch's output. */
void append_as_line(Text *lines, Text result);

void outcome_free(Outcome *outcome);

/* Checks that status, output, error and report are all equal; `what` names the second one. */
bool check_same(const Outcome *expected, const Outcome *actual, const char *what);

/* Runs the job, and checks its outcome as check_same does. */
bool check_job_gives(Job job, const Outcome *expected, const char *what);

/* True while a text accessor runs. A test that refuses it memory sets `details_may_be_missing`. */
extern _Thread_local bool reading_details, details_may_be_missing;

#endif
