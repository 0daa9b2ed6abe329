/* The worked examples: every line of the files in Tests/Cases, and the frozen jobs in Tests/Released. */
#ifndef EXAMPLES_H
#define EXAMPLES_H

#include "job.h"

typedef struct {
  Text name;
  Job job;
  json_t *expected; /* the fields that Tests/Cases/README.md describes */
  bool is_frozen;
  bool is_slow; /* it uses up the budget for work, which takes as long as all the others together */
} Example;

/* Loads them on the first call; they last as long as the process. */
const Example *examples_begin(void);
const Example *examples_end(void);

#define FOR_EACH_EXAMPLE(example) \
  for (const Example *example = examples_begin(); example < examples_end() && announce(example); example++)

/* Names the example in failures, and gives true. */
bool announce(const Example *example);

void check_expected(const Example *example, const Outcome *outcome);

/* Runs every example on a new handle and checks it. */
void check_all_examples(void);

#endif
