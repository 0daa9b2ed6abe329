/* What the fuzz targets share. Except for documents, repair and zones, an input is one line (the rules, or a
 * pattern) followed by the text to apply it to, so a finding can be read as it is. */
#ifndef FUZZ_H
#define FUZZ_H

#include "check.h"
#include "job.h"

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

Job split_job(const uint8_t *data, size_t size, Mode mode);

/* Seeded by the input, so that a finding repeats. */
Random random_from(const uint8_t *data, size_t size);

/* Changed bytes rarely leave a schema that compiles, or input that gets far into it. So this changes the
 * rules as a tree or writes input to match them, and only otherwise lets libFuzzer change bytes. */
size_t mutate_job(uint8_t *data, size_t size, size_t room, unsigned seed, Mode mode);

#endif
