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
int32_t plainvalue_set_rules_with_zones(plainvalue *, const char *, size_t, const char *);
int32_t plainvalue_read_rules(plainvalue *, const char *, size_t, const char **, size_t *);
int32_t plainvalue_split_rules(plainvalue *, const char *, size_t, const char **, size_t *);
int32_t plainvalue_normalize_many(plainvalue *, const char *, const int64_t *, size_t, const char **,
                                  const int64_t **);
int32_t plainvalue_list_references(plainvalue *, const char *, size_t, const char **, size_t *);
int32_t plainvalue_find_in_rules(plainvalue *, const char *, size_t, const char *, size_t, const char **,
                                 size_t *);
void plainvalue_keep_counts(plainvalue *, plainvalue_counts *);
const uint64_t *plainvalue_allocation_counter(void);
void plainvalue_keep_places(plainvalue *);
int32_t plainvalue_record_place(const plainvalue *, size_t, int64_t[4]);
const plainvalue_value *plainvalue_output_value(plainvalue *);
const plainvalue_value *plainvalue_error_value(plainvalue *);
const plainvalue_value *plainvalue_report_value(plainvalue *);
int32_t plainvalue_kind(const plainvalue_value *);
size_t plainvalue_count(const plainvalue_value *);
const plainvalue_value *plainvalue_member(const plainvalue_value *, const char *);
const plainvalue_value *plainvalue_at(const plainvalue_value *, const char *);
const plainvalue_value *plainvalue_first(const plainvalue_value *);
const plainvalue_value *plainvalue_next(const plainvalue_value *);
const char *plainvalue_key(const plainvalue_value *, size_t *);
const char *plainvalue_text(const plainvalue_value *, size_t *);
int32_t plainvalue_get_bool(const plainvalue_value *, int32_t *);
int32_t plainvalue_get_int64(const plainvalue_value *, int64_t *);
int32_t plainvalue_get_double(const plainvalue_value *, double *);
int32_t plainvalue_get_time(const plainvalue_value *, int64_t *, int32_t *);

_Static_assert(PLAINVALUE_MISSING == 0 && PLAINVALUE_NULL == 1 && PLAINVALUE_BOOL == 2 &&
                   PLAINVALUE_NUMBER == 3 && PLAINVALUE_STRING == 4 && PLAINVALUE_ARRAY == 5 &&
                   PLAINVALUE_OBJECT == 6,
               "the kinds of values keep their numbers");
_Static_assert(offsetof(plainvalue_counts, problems) == 0 && offsetof(plainvalue_counts, wide_numbers) == 8 &&
                   offsetof(plainvalue_counts, lines) == 16 && offsetof(plainvalue_counts, records) == 24 &&
                   sizeof(plainvalue_counts) == 32,
               "the counts keep their layout");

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

TEST(every_released_rules_file_opens) {
  glob_t files = find_files("Tests/Released/rules-*.jsonl");
  plainvalue *pv = plainvalue_new();
  size_t opened = 0;
  for (size_t i = 0; i < files.gl_pathc; i++) {
    Text content = read_file(files.gl_pathv[i]);
    for (Text rest = content; rest.length > 0; opened++) {
      Text rules = take_line(&rest);
      trying("%.*s", SHOWN(rules));
      CHECK(plainvalue_set_rules(pv, rules.bytes, rules.length) == PLAINVALUE_OK, "%s",
            plainvalue_error_message(pv));
    }
    text_free(&content);
  }
  CHECK(opened > 900, "only %zu rules files were found", opened);
  plainvalue_free(pv);
  globfree(&files);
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
