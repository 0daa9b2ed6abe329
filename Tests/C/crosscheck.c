/* Others' verdicts: jansson's, JSONTestSuite's and RFC 8785's. oracle.h lists where jansson differs on
 * purpose. */
#include <stdio.h>
#include <string.h>

#include "check.h"
#include "documents.h"
#include "job.h"
#include "oracle.h"

static void for_each_file(const char *pattern, size_t at_least,
                          void (*check)(const char *name, Text content)) {
  glob_t files = find_files(public_data(pattern));
  CHECK(files.gl_pathc >= at_least, "only %zu files match %s", files.gl_pathc, pattern);
  for (size_t i = 0; i < files.gl_pathc; i++) {
    const char *name = strrchr(files.gl_pathv[i], '/') + 1;
    Text content = read_file(files.gl_pathv[i]);
    trying("%s", name);
    check(name, content);
    text_free(&content);
  }
  globfree(&files);
}

static plainvalue_status status_of_job(Job job) {
  Outcome outcome = run_job(job);
  outcome_free(&outcome);
  return outcome.status;
}

static plainvalue_status status_of(const char *rules, Text input) {
  return status_of_job((Job){.rules = literal(rules), .input = input});
}

static void check_verdict(const char *name, Text content) {
  CHECK((status_of("{}", content) == PLAINVALUE_OK) == (name[0] == 'y'), "wrong verdict in one pass");
  CHECK((status_of("{\"schema\":{}}", content) == PLAINVALUE_OK) == (name[0] == 'y'),
        "wrong verdict under a schema");
  Job on_tape = {.rules = literal("{}"), .input = content, .on_tape = true};
  CHECK((status_of_job(on_tape) == PLAINVALUE_OK) == (name[0] == 'y'),
        "wrong verdict on the tape");
}

TEST(jsontestsuite_y_files_are_accepted) {
  for_each_file("jsontestsuite/test_parsing/y_*", 95, check_verdict);
}

TEST(jsontestsuite_n_files_are_refused) {
  for_each_file("jsontestsuite/test_parsing/n_*", 188, check_verdict);
}

/* The table in Tests/README.md. The first row whose text is in the file's name holds. */
static const struct {
  const char *part_of_name;
  const char *refusal; /* the reason of an encoding error */
  const char *output;  /* if neither is given, the input comes out unchanged */
} choices[] = {
    {"i_number_", NULL, NULL},
    {"500_nested_arrays", NULL, NULL},
    {"UTF-8_BOM_empty_object", NULL, "{}"},
    {"UTF-16LE_with_BOM", NULL, "[\"é\"]"},
    {"utf16BE_no_BOM", NULL, "[\"é\"]"},
    {"utf16LE_no_BOM", NULL, "[\"é\"]"},
    {"UTF8_surrogate", "utf-8", NULL},
    {"surrogate", "surrogate", NULL},
    {"UTF-8_invalid_sequence", "utf-8", NULL},
    {"invalid_utf-8", "utf-8", NULL},
    {"iso_latin_1", "utf-8", NULL},
    {"lone_utf8_continuation_byte", "utf-8", NULL},
    {"not_in_unicode_range", "utf-8", NULL},
    {"overlong_sequence", "utf-8", NULL},
    {"truncated-utf-8", "utf-8", NULL},
};

static void check_choice(const char *name, Text content) {
  size_t row = 0;
  while (row < COUNT(choices) && !strstr(name, choices[row].part_of_name)) row++;
  if (!CHECK(row < COUNT(choices), "no choice is stated")) return;
  Outcome outcome = run_job((Job){.rules = literal("{}"), .input = content});
  if (choices[row].refusal) {
    CHECK(outcome.status == PLAINVALUE_ERROR_ENCODING &&
              !strcmp(string_at(outcome.error, "reason"), choices[row].refusal),
          "status %d, reason <%s>", outcome.status, string_at(outcome.error, "reason"));
    CHECK(status_of("{\"badText\":\"replace\"}", content) == PLAINVALUE_OK, "badText does not accept it");
  } else {
    CHECK(text_equal(outcome.output, choices[row].output ? literal(choices[row].output) : content),
          "found <%.*s> %s", SHOWN(outcome.output), string_at(outcome.error, "message"));
  }
  outcome_free(&outcome);
}

TEST(jsontestsuite_i_files_get_the_documented_choice) {
  for_each_file("jsontestsuite/test_parsing/i_*", 35, check_choice);
}

static void check_canonical(const char *name, Text content) {
  char relative[256];
  snprintf(relative, sizeof relative, "rfc8785/output/%s", name);
  Text expected = read_file(public_data(relative));
  Outcome outcome = run_job((Job){.rules = literal("{\"output\":\"canonical\"}"), .input = content});
  CHECK(text_equal(outcome.output, expected), "found <%.*s> %s", SHOWN(outcome.output),
        string_at(outcome.error, "message"));
  outcome_free(&outcome);
  text_free(&expected);
}

TEST(rfc_8785_vectors_come_out_byte_for_byte) { for_each_file("rfc8785/input/*", 6, check_canonical); }

static void check_agreement(const char *name, Text content) {
  (void)name;
  check_against_jansson(content);
}

static void check_exact_agreement(const char *name, Text content) {
  CHECK(check_against_jansson(content) == 0, "%s needs one of the deliberate differences", name);
  json_t *value = parse(content);
  CHECK(value, "jansson refuses it");
  json_decref(value);
}

TEST(jansson_agrees_on_jsontestsuite) { for_each_file("jsontestsuite/test_*/*", 340, check_agreement); }

TEST(jansson_agrees_on_real_responses) {
  for_each_file("payloads/*.json", 5, check_exact_agreement);
  for_each_file("bench/*.json", 3, check_exact_agreement);
}

TEST(jansson_agrees_on_generated_and_damaged_documents) {
  Random random = {1};
  for (int round = 0; round < 1500; round++) {
    Text messy = {0}, clean = {0};
    trying("round %d", round);
    generate_document(&random, &messy, &clean);
    if (round % 3 > 0) damage(&random, &messy);
    check_against_jansson(messy);
    text_free(&messy);
    text_free(&clean);
  }
}

TEST(each_deliberate_difference_from_jansson_is_real) {
  CHECK(check_against_jansson(literal("[9223372036854775808]")) == HUGE_NUMBER, "an integer past int64");
  CHECK(check_against_jansson(literal("[1e400,2]")) == HUGE_NUMBER, "a number past a double");
  CHECK(check_against_jansson(literal("{\"\\\"\\u0000\":1}")) == NUL_IN_KEY, "a NUL in a key");
  CHECK(check_against_jansson(literal("\xEF\xBB\xBF[1]")) == BYTE_ORDER_MARK, "a byte order mark");
  CHECK(check_against_jansson(borrow("[\0]\0", 4)) == WIDE_ENCODING, "UTF-16");
  CHECK(check_against_jansson(borrow("[1234\0]", 7)) == NUL_AFTER_TOKEN, "a raw NUL after a number");
  Text deep = {0};
  text_repeat(&deep, "[", 2048);
  text_add(&deep, "1");
  text_repeat(&deep, "]", 2048);
  CHECK(check_against_jansson(deep) == VERY_DEEP, "a value inside 2,048 arrays");
  text_free(&deep);
}
