#include "fuzz.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "oracle.h"
#include "rules.h"

void check_failed(const char *file, int line, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fprintf(stderr, "FAIL %s:%d: ", file, line);
  vfprintf(stderr, format, arguments);
  fputc('\n', stderr);
  va_end(arguments);
  abort();
}

Job split_job(const uint8_t *data, size_t size, Mode mode) {
  Job job = {.input = borrow(data, size), .mode = mode};
  job.rules = take_line(&job.input);
  return job;
}

Random random_from(const uint8_t *data, size_t size) {
  Random random = {size};
  for (size_t i = 0; i < size; i++) random.state = random.state * 31 + data[i];
  return random;
}

static Text mutated_bytes(Text text, size_t room) {
  size_t capacity = text.length + room + 1;
  Text result = {malloc(capacity), 0, capacity};
  memcpy(result.bytes, text.bytes, text.length);
  result.length = LLVMFuzzerMutate((uint8_t *)result.bytes, text.length, capacity);
  return result;
}

size_t mutate_job(uint8_t *data, size_t size, size_t room, unsigned seed, Mode mode) {
  Random random = {seed};
  Job job = split_job(data, size, mode);
  size_t choice = random_below(&random, 10), spare = room > size ? room - size : 0;
  if (choice < 4) {
    job.input = mutated_bytes(job.input, spare);
  } else if (choice < 5) {
    job.rules = mutated_bytes(job.rules, spare);
  } else {
    json_t *rules = parse(job.rules);
    if (!json_is_object(rules)) json_decref(rules), rules = json_object();
    if (choice < 8) {
      (choice == 5 || mode == INFER ? vary_rules : vary_schema)(&random, rules);
      job.rules = dump(rules);
    }
    if (choice >= 7) {
      job.input = (Text){0};
      generate_input(&random, rules, mode, &job.input);
    }
    json_decref(rules);
  }
  Text joined = {0};
  text_append(&joined, job.rules);
  text_add(&joined, "\n");
  text_append(&joined, job.input);
  size = joined.length < room ? joined.length : room;
  memcpy(data, joined.bytes, size);
  text_free(&joined);
  text_free(&job.rules);
  text_free(&job.input);
  return size;
}
