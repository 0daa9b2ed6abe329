/* What must hold for any rules and any input. The seeded tests and the fuzzers both check these. */
#ifndef PROPERTIES_H
#define PROPERTIES_H

#include "job.h"

/* The output is JSON; a stream's is JSON Lines. */
void check_output_is_json(Job job, const Outcome *outcome);

/* The output passes the schema once more, with no rule, default or extension to help it. */
void check_output_fits_schema(Job job, const Outcome *outcome);

/* Adding a rule that says nothing, but makes the engine take another of its paths, changes nothing. */
void check_paths_agree(Job job, const Outcome *outcome);

/* Fed whole, byte by byte or cut at random, a stream gives the same. */
void check_cuts_change_nothing(Job job, const Outcome *whole, Random *random);

/* A stream gives what plainvalue_normalize gives for its lines, or for its array.
 * Returns false where the rules or the input leave no such comparison. */
bool check_stream_equals_documents(Job job, const Outcome *streamed);

/* A batch of the input's lines gives what plainvalue_normalize gives for each, and names the records. */
void check_batch_equals_documents(Job job);

/* Inferred rules can be set, and accept the sample that they came from. */
void check_inferred_rules_fit(Job job, const Outcome *inferred);

#endif
