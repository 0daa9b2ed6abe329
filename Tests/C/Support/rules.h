/* Seeded rules and schemas, and input that nearly fits them, built from the parts in vocabulary.json.
 * There "<schema>", "<key>" and "<value>" stand for a random one. */
#ifndef RULES_H
#define RULES_H

#include "job.h"

const json_t *vocabulary(void);

/* Adds or removes a rule. */
void vary_rules(Random *random, json_t *rules);

/* Adds a schema, or adds or removes keywords somewhere in it. */
void vary_schema(Random *random, json_t *rules);

/* Appends a document, or for a stream some records, led by the rules' root and schema. */
void generate_input(Random *random, const json_t *rules, Mode mode, Text *input);

/* Free its rules and input. */
Job generate_job(Random *random, Mode mode);

#endif
