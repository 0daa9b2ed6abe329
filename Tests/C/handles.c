/* What the header says of arguments, of returned text and of a handle's states. */
#include <string.h>

#include "check.h"
#include "examples.h"
#include "oracle.h"

typedef plainvalue_status Call(plainvalue *, const char *, size_t, const char **, size_t *);

static Call *const calls[] = {plainvalue_normalize, plainvalue_stream_feed, plainvalue_infer};

static plainvalue *with_rules(const char *rules) {
  plainvalue *pv = plainvalue_new();
  CHECK(plainvalue_set_rules(pv, rules, strlen(rules)) == PLAINVALUE_OK, "%s", plainvalue_error_message(pv));
  return pv;
}

static void check_call(Call *call, plainvalue *pv, const char *input, plainvalue_status status,
                       const char *output) {
  const char *out = NULL;
  plainvalue_status found = call(pv, input, strlen(input), &out, NULL);
  CHECK(found == status && out && !strcmp(out, output), "<%s> gave %d, <%s>", input, found, out);
}

static void check_finish(plainvalue *pv, plainvalue_status status, const char *output) {
  const char *out = NULL;
  plainvalue_status found = plainvalue_stream_finish(pv, &out, NULL);
  CHECK(found == status && out && !strcmp(out, output), "finishing gave %d, <%s>", found, out);
}

static void check_accessors_give_json(plainvalue *pv) {
  CHECK(plainvalue_error_message(pv), "no message");
  CHECK(is_json(literal(plainvalue_error_json(pv))), "%s", plainvalue_error_json(pv));
  CHECK(is_json(literal(plainvalue_report_json(pv))), "%s", plainvalue_report_json(pv));
  CHECK(plainvalue_problem_count(pv) == 0, "problems out of nothing");
}

TEST(a_new_handle_validates_and_minifies) {
  plainvalue *pv = plainvalue_new();
  check_accessors_give_json(pv);
  check_call(plainvalue_normalize, pv, "{ \"A_b\": 1.10 }", PLAINVALUE_OK, "{\"A_b\":1.10}");
  check_call(plainvalue_normalize, pv, "[1,]", PLAINVALUE_ERROR_SYNTAX, "");
  check_finish(pv, PLAINVALUE_OK, "");
  plainvalue_free(pv);
}

TEST(the_version_is_the_headers) {
  CHECK(!strcmp(plainvalue_version(), PLAINVALUE_VERSION), "%s", plainvalue_version());
}

TEST(any_other_status_is_named_unknown) {
  static const plainvalue_status others[] = {INT32_MIN, -1, PLAINVALUE_ERROR_MEMORY + 1, 256, INT32_MAX};
  for (size_t i = 0; i < COUNT(others); i++)
    CHECK(!strcmp(plainvalue_status_name(others[i]), "unknown"), "%d", others[i]);
}

TEST(a_null_handle_is_an_argument_error) {
  for (size_t i = 0; i < COUNT(calls); i++) check_call(calls[i], NULL, "1", PLAINVALUE_ERROR_ARGUMENT, "");
  check_finish(NULL, PLAINVALUE_ERROR_ARGUMENT, "");
  CHECK(plainvalue_set_rules(NULL, "{}", 2) == PLAINVALUE_ERROR_ARGUMENT, "plainvalue_set_rules");
  CHECK(plainvalue_copy(NULL) == NULL, "plainvalue_copy");
  check_accessors_give_json(NULL);
  plainvalue_free(NULL);
}

TEST(other_null_pointers_are_argument_errors) {
  for (size_t i = 0; i < COUNT(calls); i++) {
    plainvalue *pv = plainvalue_new();
    const char *out = NULL;
    size_t length = 1;
    trying("call %zu", i);
    CHECK(calls[i](pv, NULL, 1, &out, &length) == PLAINVALUE_ERROR_ARGUMENT && out && !*out && length == 0,
          "no input");
    CHECK(strstr(plainvalue_error_json(pv), "\"status\":\"argument\""), "%s", plainvalue_error_json(pv));
    CHECK(calls[i](pv, "1", 1, NULL, &length) == PLAINVALUE_ERROR_ARGUMENT, "no out");
    CHECK(plainvalue_stream_finish(pv, NULL, NULL) == PLAINVALUE_ERROR_ARGUMENT, "no out to finish into");
    check_accessors_give_json(pv);
    check_call(plainvalue_normalize, pv, "[ ]", PLAINVALUE_OK, "[]");
    CHECK(plainvalue_set_rules(pv, NULL, 2) == PLAINVALUE_ERROR_ARGUMENT, "no rules");
    check_call(calls[i], pv, "1", PLAINVALUE_ERROR_RULES, "");
    plainvalue_free(pv);
  }
}

TEST(null_with_no_length_is_empty_input) {
  plainvalue *pv = plainvalue_new();
  const char *out;
  CHECK(plainvalue_normalize(pv, NULL, 0, &out, NULL) == PLAINVALUE_ERROR_SYNTAX, "plainvalue_normalize");
  CHECK(plainvalue_infer(pv, NULL, 0, &out, NULL) == PLAINVALUE_ERROR_SYNTAX, "plainvalue_infer");
  CHECK(plainvalue_stream_feed(pv, NULL, 0, &out, NULL) == PLAINVALUE_OK && !*out, "plainvalue_stream_feed");
  CHECK(plainvalue_set_rules(pv, NULL, 0) == PLAINVALUE_ERROR_RULES, "plainvalue_set_rules");
  plainvalue_free(pv);
}

TEST(bad_rules_stop_the_handle_until_good_ones_are_set) {
  plainvalue *pv = with_rules("{\"keys\":\"camel\"}");
  CHECK(plainvalue_set_rules(pv, "{\"keys\":1}", 10) == PLAINVALUE_ERROR_RULES, "bad rules were set");
  for (size_t i = 0; i < COUNT(calls); i++) {
    check_call(calls[i], pv, "{}\n", PLAINVALUE_ERROR_RULES, "");
    CHECK(*plainvalue_error_message(pv), "no message");
  }
  check_finish(pv, PLAINVALUE_ERROR_RULES, "");
  CHECK(plainvalue_set_rules(pv, "{}", 2) == PLAINVALUE_OK, "good rules were refused");
  check_call(plainvalue_normalize, pv, "{\"a_b\":1}", PLAINVALUE_OK, "{\"a_b\":1}");
  plainvalue_free(pv);
}

TEST(rules_are_read_and_split_apart_from_the_handles_own) {
  plainvalue *pv = with_rules("{\"keys\":\"camel\"}");
  const char *text = "{\"a_b\": [1.10, \"x\"], /* why */ \"\\u0063\": {},}";
  check_call(plainvalue_read_rules, pv, text, PLAINVALUE_OK, "{\"a_b\":[1.10,\"x\"],\"c\":{}}");
  check_call(plainvalue_split_rules, pv, text, PLAINVALUE_OK, "{\"a_b\":\"[1.10,\\\"x\\\"]\",\"c\":\"{}\"}");
  check_call(plainvalue_split_rules, pv, "{}", PLAINVALUE_OK, "{}");
  check_call(plainvalue_split_rules, pv, "[]", PLAINVALUE_ERROR_RULES, "");
  check_call(plainvalue_read_rules, pv, "{\"a\":1,\"a\":1}", PLAINVALUE_ERROR_RULES, "");
  check_call(plainvalue_read_rules, pv, "{'a':1}", PLAINVALUE_ERROR_SYNTAX, "");
  check_call(plainvalue_normalize, pv, "{\"a_b\":1}", PLAINVALUE_OK, "{\"aB\":1}");
  plainvalue_free(pv);
}

TEST(references_are_listed_with_where_they_lead) {
  plainvalue *pv = plainvalue_new();
  check_call(plainvalue_list_references, pv,
             "{\"schema\":{\"$id\":\"https://a.example/order\",\"items\":{\"$ref\":\"line\"},"
             "\"not\":{\"$ref\":\"../gone#/a\"}},\"documents\":{\"line.json\":{\"$id\":\"https://a.example/line\"}}}",
             PLAINVALUE_OK,
             "[{\"path\":\"/schema\",\"id\":\"https://a.example/order\"},"
             "{\"path\":\"/schema/items/$ref\",\"uri\":\"https://a.example/line\",\"target\":3},"
             "{\"path\":\"/schema/not/$ref\",\"uri\":\"https://a.example/gone\"},"
             "{\"path\":\"/documents/line.json\",\"id\":\"https://a.example/line\"}]");
  check_call(plainvalue_list_references, pv, "{}", PLAINVALUE_OK, "[]");
  check_call(plainvalue_list_references, pv, "[]", PLAINVALUE_ERROR_RULES, "");
  plainvalue_free(pv);
}

TEST(a_path_is_found_in_the_text_of_rules) {
  plainvalue *pv = plainvalue_new();
  const char *out, *text = "{ // why\n\"a/\": [1.10]}";
  const char *wanted = "[{\"json\":\"\\\"a/\\\"\",\"offset\":9,\"line\":2,\"column\":1},"
                       "{\"json\":\"[1.10]\",\"offset\":15,\"line\":2,\"column\":7}]";
  CHECK(!plainvalue_find_in_rules(pv, text, strlen(text), "/a~1", 4, &out, NULL) && !strcmp(out, wanted), "%s", out);
  CHECK(!plainvalue_find_in_rules(pv, text, strlen(text), "/b", 2, &out, NULL) && !strcmp(out, "[]"), "%s", out);
  CHECK(plainvalue_find_in_rules(pv, text, strlen(text), NULL, 2, &out, NULL) == PLAINVALUE_ERROR_ARGUMENT, "NULL");
  plainvalue_free(pv);
}

TEST(counts_follow_each_call_until_they_are_given_up) {
  plainvalue *pv = with_rules("{\"badRecords\":\"drop\",\"wideNumbers\":\"report\"}");
  plainvalue_counts counts;
  plainvalue_keep_counts(pv, &counts);
  check_call(plainvalue_stream_feed, pv, "1e999\n\n?\n2", PLAINVALUE_OK, "1e999\n");
  CHECK(counts.problems == 1 && counts.wide_numbers == 1 && counts.lines == 3 && counts.records == 2, "first");
  check_call(plainvalue_stream_feed, pv, "\n", PLAINVALUE_OK, "2\n");
  CHECK(counts.problems == 0 && counts.wide_numbers == 0 && counts.lines == 4 && counts.records == 3, "second");
  plainvalue_keep_counts(pv, NULL);
  check_call(plainvalue_normalize, pv, "1e999", PLAINVALUE_OK, "1e999");
  CHECK(counts.wide_numbers == 0 && counts.lines == 4, "the counts were still filled in");
  plainvalue_free(pv);
}

TEST(a_copy_of_a_handle_whose_first_rules_were_bad_has_no_default_rules) {
  plainvalue *pv = plainvalue_new();
  CHECK(plainvalue_set_rules(pv, "{\"keys\":1}", 10) == PLAINVALUE_ERROR_RULES, "bad rules were set");
  plainvalue *copy = plainvalue_copy(pv);
  check_call(plainvalue_normalize, pv, "1", PLAINVALUE_ERROR_RULES, "");
  check_call(plainvalue_normalize, copy, "1", PLAINVALUE_ERROR_RULES, "");
  plainvalue_free(copy);
  plainvalue_free(pv);
}

TEST(normalizing_or_setting_rules_abandons_a_stream) {
  plainvalue *pv = plainvalue_new();
  check_call(plainvalue_stream_feed, pv, "1\n[2,", PLAINVALUE_OK, "1\n");
  check_call(plainvalue_normalize, pv, "3", PLAINVALUE_OK, "3");
  check_call(plainvalue_stream_feed, pv, "4\n?\n", PLAINVALUE_ERROR_SYNTAX, "4\n");
  CHECK(strstr(plainvalue_error_json(pv), "\"record\":1"), "%s", plainvalue_error_json(pv));
  CHECK(plainvalue_set_rules(pv, "{}", 2) == PLAINVALUE_OK, "rules were refused");
  check_call(plainvalue_stream_feed, pv, "5\n6", PLAINVALUE_OK, "5\n");
  check_finish(pv, PLAINVALUE_OK, "6\n");
  plainvalue_free(pv);
}

TEST(a_copy_does_not_share_an_open_stream) {
  plainvalue *pv = with_rules("{\"records\":\"array\"}");
  check_call(plainvalue_stream_feed, pv, "[1,2", PLAINVALUE_OK, "1\n");
  plainvalue *copy = plainvalue_copy(pv);
  check_call(plainvalue_stream_feed, copy, "[3]", PLAINVALUE_OK, "3\n");
  check_call(plainvalue_stream_feed, pv, "0]", PLAINVALUE_OK, "20\n");
  plainvalue_free(pv);
  plainvalue_free(copy);
}

/* `returned` belongs to `pv`; a fresh handle is given a copy of it. */
static void check_passing_back(Call *call, plainvalue *pv, const char *returned) {
  plainvalue *other = plainvalue_copy(pv);
  Text copy = {0};
  const char *expected, *actual;
  text_add(&copy, returned);
  plainvalue_status status = call(other, copy.bytes, copy.length, &expected, NULL);
  CHECK(call(pv, returned, copy.length, &actual, NULL) == status && !strcmp(expected, actual),
        "expected <%s>, found <%s>", expected, actual);
  CHECK(!strcmp(plainvalue_error_json(pv), plainvalue_error_json(other)), "%s", plainvalue_error_json(pv));
  CHECK(!strcmp(plainvalue_report_json(pv), plainvalue_report_json(other)), "%s", plainvalue_report_json(pv));
  plainvalue_free(other);
  text_free(&copy);
}

static plainvalue_status set_rules(plainvalue *pv, const char *rules, size_t length, const char **out,
                                   size_t *unused) {
  (void)unused;
  *out = "";
  return plainvalue_set_rules(pv, rules, length);
}

TEST(any_returned_text_may_be_the_next_input) {
  static Call *const takers[] = {plainvalue_normalize, plainvalue_stream_feed, plainvalue_infer, set_rules};
  FOR_EACH_EXAMPLE(example) {
    for (size_t i = 0; i < 4 * COUNT(takers) && !example->is_slow; i++) {
      plainvalue *pv = plainvalue_new();
      const char *out;
      plainvalue_set_rules(pv, example->job.rules.bytes, example->job.rules.length);
      plainvalue_normalize(pv, example->job.input.bytes, example->job.input.length, &out, NULL);
      const char *returned[] = {out, plainvalue_error_message(pv), plainvalue_error_json(pv),
                                plainvalue_report_json(pv)};
      check_passing_back(takers[i / 4], pv, returned[i % 4]);
      plainvalue_free(pv);
    }
  }
}

TEST(large_output_may_be_the_next_input) {
  plainvalue *pv = with_rules("{\"keys\":\"snake\",\"output\":\"pretty\",\"root\":\"/0\"}");
  Text input = {0};
  const char *out;
  text_repeat(&input, "[", 4);
  text_repeat(&input, "{\"aBcD\":[1]},", 20000);
  text_add(&input, "0]]]]");
  CHECK(plainvalue_normalize(pv, input.bytes, input.length, &out, NULL) == PLAINVALUE_OK, "%s",
        plainvalue_error_message(pv));
  check_passing_back(plainvalue_normalize, pv, out);
  CHECK(plainvalue_set_rules(pv, "{\"keys\":\"camel\"}", 16) == PLAINVALUE_OK, "rules were refused");
  text_free(&input);
  text_repeat(&input, "{\"a_b\":1}\n", 20000);
  CHECK(plainvalue_stream_feed(pv, input.bytes, input.length, &out, NULL) == PLAINVALUE_OK, "%s",
        plainvalue_error_message(pv));
  check_passing_back(plainvalue_stream_feed, pv, out);
  plainvalue_free(pv);
  text_free(&input);
}

TEST(inferred_rules_may_be_set_where_they_lie) {
  plainvalue *pv = plainvalue_new();
  const char *rules;
  size_t length;
  CHECK(plainvalue_infer(pv, "{\"a\":1}", 7, &rules, &length) == PLAINVALUE_OK, "%s",
        plainvalue_error_message(pv));
  CHECK(plainvalue_set_rules(pv, rules, length) == PLAINVALUE_OK, "%s", plainvalue_error_message(pv));
  check_call(plainvalue_normalize, pv, "{\"a\":2}", PLAINVALUE_OK, "{\"a\":2}");
  check_call(plainvalue_normalize, pv, "{\"a\":[]}", PLAINVALUE_ERROR_VALUE, "");
  plainvalue_free(pv);
}
