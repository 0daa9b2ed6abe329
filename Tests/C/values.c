/* The view's own promises. job.c holds every call's views to that call's JSON. */
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "check.h"
#include "job.h"

static plainvalue *pv;

/* It lives until the next one is asked for. */
static const plainvalue_value *view_of(const char *json) {
  const char *out;
  if (!pv) pv = plainvalue_new();
  trying("%.200s", json);
  CHECK(plainvalue_normalize(pv, json, strlen(json), &out, NULL) == PLAINVALUE_OK, "%s",
        plainvalue_error_message(pv));
  return plainvalue_output_value(pv);
}

static bool has_text(const plainvalue_value *value, const char *text) {
  return plainvalue_text(value, NULL) && !strcmp(plainvalue_text(value, NULL), text);
}

TEST(every_function_takes_the_missing_value) {
  size_t key_length = 9, text_length = 9;
  int32_t small = 7;
  int64_t whole = 7;
  double real = 7;
  CHECK(plainvalue_kind(NULL) == PLAINVALUE_MISSING && plainvalue_count(NULL) == 0, "a kind or a count");
  CHECK(!plainvalue_member(NULL, "a") && !plainvalue_at(NULL, "") && !plainvalue_at(NULL, "/a") &&
            !plainvalue_first(NULL) && !plainvalue_next(NULL),
        "a value");
  CHECK(!plainvalue_key(NULL, &key_length) && !plainvalue_text(NULL, &text_length) && !key_length && !text_length,
        "a text");
  CHECK(!plainvalue_get_bool(NULL, &small) && !plainvalue_get_int64(NULL, &whole) &&
            !plainvalue_get_double(NULL, &real) && !plainvalue_get_time(NULL, &whole, &small) && small == 7 &&
            whole == 7 && real == 7,
        "a scalar");
  CHECK(!plainvalue_output_value(NULL) && !plainvalue_error_value(NULL) && !plainvalue_report_value(NULL), "a view");
  const plainvalue_value *root = view_of("{\"a\":null,\"b\":1}");
  CHECK(!plainvalue_member(root, NULL) && !plainvalue_at(root, NULL), "a member with no name");
  CHECK(plainvalue_kind(plainvalue_member(root, "a")) == PLAINVALUE_NULL && !plainvalue_member(root, "c"),
        "null is not apart from missing");
  CHECK(plainvalue_get_int64(plainvalue_member(root, "b"), NULL), "`out` may be NULL");
}

TEST(a_getter_takes_only_its_own_kind) {
  const plainvalue_value *item = plainvalue_first(view_of("[true,1,\"2024-03-05T10:20:30Z\",\"1\",null,[1],{}]"));
  for (int i = 0; item; i++, item = plainvalue_next(item))
    CHECK(plainvalue_get_bool(item, NULL) == (i == 0) && plainvalue_get_int64(item, NULL) == (i == 1) &&
              plainvalue_get_double(item, NULL) == (i == 1) && plainvalue_get_time(item, NULL, NULL) == (i == 2),
          "element %d", i);
}

TEST(an_integer_is_exact_or_refused) {
  static const struct {
    const char *json;
    int64_t value;
  } taken[] = {{"0", 0}, {"-0.0", 0}, {"0e999999999999999999999", 0}, {"1.0", 1}, {"-12e2", -1200}, {"1500e-2", 15},
               {"9007199254740993", 9007199254740993}, {"9223372036854775807", INT64_MAX},
               {"-9223372036854775808", INT64_MIN}, {"9.223372036854775807e18", INT64_MAX}};
  static const char *const refused[] = {"1.5", "1e-1", "9223372036854775808", "-9223372036854775809",
                                        "18446744073709551617", "1e19", "1.00000000000000000000001",
                                        "1e999999999999999999999", "1e-999999999999999999999"};
  int64_t found;
  for (size_t i = 0; i < COUNT(taken); i++)
    CHECK(plainvalue_get_int64(view_of(taken[i].json), &found) && found == taken[i].value, "wrong or refused");
  found = 7;
  for (size_t i = 0; i < COUNT(refused); i++)
    CHECK(!plainvalue_get_int64(view_of(refused[i]), &found) && found == 7, "taken");
}

static void check_double(const char *json) {
  static locale_t plain;
  if (!plain) plain = newlocale(LC_ALL_MASK, "C", NULL);
  double expected = strtod_l(json, NULL, plain), found = 7;
  bool is_zero = strcspn(json, "123456789") >= strcspn(json, "eE");
  bool fits = isfinite(expected) && (expected != 0 || is_zero);
  if (!fits) expected = found;
  CHECK(plainvalue_get_double(view_of(json), &found) == fits && !memcmp(&found, &expected, sizeof found),
        "%a, not %a", found, expected);
}

TEST(a_double_is_what_strtod_gives_under_a_decimal_comma_too) {
  static const char *const edges[] = {
      "0", "-0", "-0.0e5", "0e999999999999999999999", "0.1", "9007199254740993", "9999999999999999999",
      "18446744073709551616", "1.7976931348623158e308", "1.7976931348623159e308", "-1e999", "5e-324",
      "2.4703282292062327e-324", "2.4703282292062328e-324", "1e-999", "1e999999999999999999999",
      "2.2250738585072011e-308", "9007199254740993.00000000000000000000000000000000000001"};
  CHECK(setlocale(LC_ALL, "de_DE.UTF-8"), "no German locale under LOCPATH");
  for (size_t i = 0; i < COUNT(edges); i++) check_double(edges[i]);
  Random random = {9};
  for (int round = 0; round < 50000; round++) {
    Text json = {0};
    size_t digits = 1 + random_below(&random, 24), point = 1 + random_below(&random, digits);
    text_add(&json, one_in(&random, 2) ? "-" : "");
    for (size_t i = 0; i < digits; i++)
      text_printf(&json, "%s%zu", i == point ? "." : "",
                  i == 0 && point > 1 ? 1 + random_below(&random, 9) : random_below(&random, 10));
    if (one_in(&random, 3)) text_printf(&json, "e%d", (int)random_below(&random, 680) - 350);
    check_double(json.bytes);
    text_free(&json);
  }
}

TEST(a_time_is_rfc_3339_with_a_zone) {
  static const struct {
    const char *json;
    int64_t seconds;
    int32_t nanoseconds;
  } taken[] = {{"\"2024-03-05T10:20:30Z\"", 1709634030, 0},
               {"\"2024-03-05t13:50:30.025+03:30\"", 1709634030, 25000000},
               {"\"2024-03-05T10:20:30.1234567899z\"", 1709634030, 123456789},
               {"\"1969-12-31T23:59:59.5-00:00\"", -1, 500000000},
               {"\"2016-12-31T23:59:60Z\"", 1483228800, 0},
               {"\"0001-01-01T00:00:00Z\"", -62135596800, 0},
               {"\"9999-12-31T23:59:59-01:00\"", 253402304399, 0}};
  static const char *const refused[] = {"\"\"", "\"2024-03-05\"", "\"2024-03-05T\"", "\"2024-03-05T10:20:30\"",
                                        "\"2024-03-05T10:20Z\"", "\"2023-02-29T10:20:30Z\"", "1709634030",
                                        "\"2024-03-05T10:20:60Z\"", "\"2024-03-05T10:20:30+0300\""};
  int64_t seconds;
  int32_t nanoseconds;
  for (size_t i = 0; i < COUNT(taken); i++)
    CHECK(plainvalue_get_time(view_of(taken[i].json), &seconds, &nanoseconds) && seconds == taken[i].seconds &&
              nanoseconds == taken[i].nanoseconds,
          "wrong or refused");
  seconds = nanoseconds = 7;
  for (size_t i = 0; i < COUNT(refused); i++)
    CHECK(!plainvalue_get_time(view_of(refused[i]), &seconds, &nanoseconds) && seconds == 7 && nanoseconds == 7,
          "taken");
}

TEST(a_pointer_is_read_as_rfc_6901_has_it) {
  static const char *const found[][2] = {{"/foo/0", "bar"}, {"/foo/1/0", "baz"}, {"/", "0"},  {"/a~1b", "1"},
                                         {"/m~0n", "8"},    {"/~01", "9"},       {"/7/", "10"}};
  static const char *const missing[] = {"foo",   "/foo/2", "/foo/-", "/foo/01", "/foo/+1", "/foo/",    "/a/b",
                                        "/m~n",  "/m~",    "/~1",    "//",      "/foo/~0", "/foo/0/0", "/foo/99999999999999999999"};
  const plainvalue_value *root =
      view_of("{\"foo\":[\"bar\",[\"baz\"]],\"\":0,\"a/b\":1,\"m~n\":8,\"~1\":9,\"7\":{\"\":10}}");
  CHECK(plainvalue_at(root, "") == root, "the empty pointer");
  for (size_t i = 0; i < COUNT(found); i++)
    CHECK(has_text(plainvalue_at(root, found[i][0]), found[i][1]), "%s", found[i][0]);
  for (size_t i = 0; i < COUNT(missing); i++) CHECK(!plainvalue_at(root, missing[i]), "%s", missing[i]);

  Text json = {0}, pointer = {0};
  text_add(&json, "{\"a\":0,\"");
  text_repeat(&json, "/", 3000);
  text_add(&json, "\":1}");
  text_add(&pointer, "/");
  text_repeat(&pointer, "~1", 3000);
  CHECK(has_text(plainvalue_at(view_of(json.bytes), pointer.bytes), "1"), "a long step");
  text_free(&json);
  text_free(&pointer);
}

/* Searched from the start each time, the largest would take some 10^11 steps, and the test would hang. */
TEST(every_child_of_a_wide_container_is_found) {
  static const size_t widths[] = {63, 64, 65, 128, 129, 300000};
  for (size_t i = 0; i < COUNT(widths); i++) {
    Text json = {0};
    for (int list = 0; list < 3; list++) {
      text_add(&json, list == 0 ? "[{" : list == 1 ? "},[" : "],[");
      for (size_t n = 0; n < widths[i]; n++) {
        if (n > 0) text_add(&json, ",");
        if (list == 0) text_printf(&json, "\"k/%zu\":", n);
        text_printf(&json, list == 1 ? "[%zu]" : "%zu", n);
      }
    }
    text_add(&json, "]]");
    const plainvalue_value *root = view_of(json.bytes);
    for (size_t n = 0; n <= widths[i]; n++) {
      char steps[4][40];
      snprintf(steps[0], sizeof *steps, "k/%zu", n);
      snprintf(steps[1], sizeof *steps, "/0/k~1%zu", n);
      snprintf(steps[2], sizeof *steps, "/1/%zu/0", n);
      snprintf(steps[3], sizeof *steps, "/2/%zu", n);
      for (int way = 0; way < 4; way++) {
        const plainvalue_value *value =
            way == 0 ? plainvalue_member(plainvalue_first(root), steps[0]) : plainvalue_at(root, steps[way]);
        CHECK(n < widths[i] ? has_text(value, steps[0] + 2) : !value, "%s", steps[way]);
      }
    }
    text_free(&json);
  }
}

TEST(a_text_may_hold_a_nul) {
  size_t length;
  const plainvalue_value *root = view_of("{\"a\\u0000b\":\"c\\u0000\"}"), *member = plainvalue_first(root);
  CHECK(!memcmp(plainvalue_key(member, &length), "a\0b", 4) && length == 3, "the key");
  CHECK(!memcmp(plainvalue_text(member, &length), "c\0", 3) && length == 2, "the string");
  CHECK(!plainvalue_member(root, "a"), "the start of a key was taken for the whole");
}

TEST(a_views_text_may_be_the_next_calls_input) {
  Text json = {0};
  text_add(&json, "\"[1");
  text_repeat(&json, " ", 3 << 20);
  text_add(&json, "]\"");
  const plainvalue_value *string = view_of(json.bytes);
  CHECK(string == plainvalue_output_value(pv), "the view was made twice");
  const char *out, *text = plainvalue_text(string, NULL);
  /* So short an input has the handle give back the memory in which it lies. */
  CHECK(plainvalue_normalize(pv, text + 1, 2, &out, NULL) == PLAINVALUE_OK && !strcmp(out, "1"), "%s", out);
  text_free(&json);
}

TEST(a_call_that_has_no_output_shows_null) {
  pv = plainvalue_new();
  CHECK(plainvalue_kind(plainvalue_output_value(pv)) == PLAINVALUE_NULL, "on a new handle");
  view_of("1");
  CHECK(plainvalue_kind(plainvalue_error_value(pv)) == PLAINVALUE_NULL, "an error after a success");
  CHECK(plainvalue_at(plainvalue_report_value(pv), "/entries"), "an empty report");
  plainvalue_set_rules(pv, "{}", 2);
  CHECK(plainvalue_kind(plainvalue_output_value(pv)) == PLAINVALUE_NULL, "after the rules were set");
}

TEST(a_streams_records_have_places_once_they_are_asked_for) {
  const char *rules = "{\"badRecords\":\"drop\"}", *out;
  int64_t place[4];
  pv = plainvalue_new();
  plainvalue_set_rules(pv, rules, strlen(rules));
  plainvalue_stream_feed(pv, "1\n", 2, &out, NULL);
  CHECK(!plainvalue_record_place(pv, 0, place), "a place that was not asked for");
  plainvalue_keep_places(pv);
  plainvalue_stream_feed(pv, "[2]\n?\n\n[ 3 ]\n", 13, &out, NULL);
  CHECK(plainvalue_record_place(pv, 1, place) && !memcmp(place, (int64_t[]){3, 5, 9, 5}, sizeof place), "the second");
  CHECK(!plainvalue_record_place(pv, 2, place) && !plainvalue_record_place(pv, SIZE_MAX, place) &&
            !plainvalue_record_place(NULL, 0, place),
        "a record that there is not");
}
