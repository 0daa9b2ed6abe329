/* The interface of version 1, which every later header and library must keep. */
#include <ctype.h>
#include <string.h>

#include "check.h"
#include "examples.h"
#include "oracle.h"

/* A changed signature conflicts with its declaration here. */
plainvalue *plainvalue_new(void);
plainvalue *plainvalue_copy(const plainvalue *);
void plainvalue_free(plainvalue *);
int32_t plainvalue_set_rules(plainvalue *, const char *, size_t);
int32_t plainvalue_normalize(plainvalue *, const char *, size_t, const char **, size_t *);
int32_t plainvalue_stream_feed(plainvalue *, const char *, size_t, const char **, size_t *);
int32_t plainvalue_stream_finish(plainvalue *, const char **, size_t *);
int32_t plainvalue_infer(plainvalue *, const char *, size_t, const char **, size_t *);
const char *plainvalue_error_message(plainvalue *);
const char *plainvalue_error_json(plainvalue *);
const char *plainvalue_report_json(plainvalue *);
size_t plainvalue_problem_count(const plainvalue *);
const char *plainvalue_status_name(int32_t);
const char *plainvalue_version(void);

TEST(statuses_keep_their_numbers_and_names) {
  static const struct {
    int32_t macro, number;
    const char *name;
  } codes[] = {
      {PLAINVALUE_OK, 0, "ok"},
      {PLAINVALUE_ERROR_SYNTAX, 1, "syntax"},
      {PLAINVALUE_ERROR_ENCODING, 2, "encoding"},
      {PLAINVALUE_ERROR_LIMIT, 3, "limit"},
      {PLAINVALUE_ERROR_KEY, 4, "key"},
      {PLAINVALUE_ERROR_VALUE, 5, "value"},
      {PLAINVALUE_ERROR_RULES, 6, "rules"},
      {PLAINVALUE_ERROR_ARGUMENT, 7, "argument"},
      {PLAINVALUE_ERROR_MEMORY, 8, "memory"},
  };
  for (size_t i = 0; i < COUNT(codes); i++)
    CHECK(
        codes[i].macro == codes[i].number && !strcmp(plainvalue_status_name(codes[i].number), codes[i].name),
        "%s", codes[i].name);
}

TEST(frozen_rules_give_their_frozen_results) {
  FOR_EACH_EXAMPLE(example) {
    if (!example->is_frozen) continue;
    Outcome outcome = run_job(example->job);
    check_expected(example, &outcome);
    outcome_free(&outcome);
  }
}

static void append_without_spaces(Text *text, Text more) {
  for (size_t i = 0; i < more.length; i++)
    if (!isspace((unsigned char)more.bytes[i])) text_append(text, borrow(more.bytes + i, 1));
}

TEST(the_frozen_jobs_use_every_name_of_version_1) {
  Text used = {0}, names = read_file("Tests/Released/names.txt");
  FOR_EACH_EXAMPLE(example) {
    if (!example->is_frozen) continue;
    Text counts = dump(json_object_get(example->expected, "counts"));
    append_without_spaces(&used, example->job.rules);
    text_append(&used, counts);
    text_free(&counts);
  }
  trying("names.txt");
  for (char *name = strtok(names.bytes, " \n"); name; name = strtok(NULL, " \n"))
    CHECK(text_contains(used, name), "no frozen job has %s", name);
  text_free(&used);
  text_free(&names);
}
