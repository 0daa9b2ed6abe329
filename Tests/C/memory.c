/* What the library holds, counted in bytes allocated. */
#include <string.h>

#include "allocator.h"
#include "check.h"
#include "job.h"

enum { MEGABYTE = 1000 * 1000 };

static plainvalue *with_rules(const char *rules) {
  plainvalue *pv = plainvalue_new();
  trying("%s", rules);
  CHECK(plainvalue_set_rules(pv, rules, strlen(rules)) == PLAINVALUE_OK, "%s", plainvalue_error_message(pv));
  return pv;
}

/* Gives the number of lines that came out. */
static size_t feed(plainvalue *pv, Text chunk) {
  const char *out;
  size_t lines = 0;
  CHECK(plainvalue_stream_feed(pv, chunk.bytes, chunk.length, &out, NULL) == PLAINVALUE_OK, "%s",
        plainvalue_error_message(pv));
  for (; (out = strchr(out, '\n')); out++) lines++;
  return lines;
}

static void finish_within(plainvalue *pv, size_t megabytes) {
  const char *out;
  CHECK(plainvalue_stream_finish(pv, &out, NULL) == PLAINVALUE_OK, "%s", plainvalue_error_message(pv));
  CHECK(allocator.peak_bytes > 0 && allocator.peak_bytes < megabytes * MEGABYTE, "%zu bytes",
        allocator.peak_bytes);
  plainvalue_free(pv);
}

static void stream_new_keys(const char *rules, const char *start, const char *separator, const char *end,
                            size_t megabytes) {
  plainvalue *pv = with_rules(rules);
  size_t records = 0, lines = feed(pv, literal(start));
  for (size_t sent = 0; sent < megabytes * MEGABYTE;) {
    Text chunk = {0};
    while (chunk.length < MEGABYTE)
      text_printf(&chunk, "{\"new_key_%zu\":\"%400s\"}%s", records++, "", separator);
    lines += feed(pv, chunk);
    sent += chunk.length;
    text_free(&chunk);
  }
  lines += feed(pv, literal(end));
  CHECK(lines == records + 1, "%zu records went in, %zu came out", records + 1, lines);
  finish_within(pv, 32);
}

TEST(the_allocation_counter_misses_nothing_that_a_handle_holds) {
  const uint64_t *counter = plainvalue_allocation_counter(), before = *counter;
  size_t held_before = allocator.bytes;
  plainvalue *pv = with_rules("{\"keys\":\"camel\",\"output\":\"canonical\",\"schema\":{\"required\":[\"aB\"]}}");
  Text lines = {0};
  text_repeat(&lines, "{\"a_b\":[1,2],\"a_b\":3}\n", 20000);
  feed(pv, lines);
  plainvalue_report_value(pv);
  size_t held = allocator.bytes - held_before, counted = (size_t)(*counter - before);
  /* malloc rounds each block up. */
  CHECK(held < counted + counted / 16 && counted < 2 * held, "%zu bytes held, %zu counted", held, counted);
  text_free(&lines);
  plainvalue_free(pv);
}

TEST(a_gigabyte_of_lines_with_ever_new_keys_takes_under_32_mb) {
  stream_new_keys("{\"keys\":\"camel\"}", "", "\n", "0\n", 1000);
}

TEST(an_array_with_ever_new_keys_takes_under_32_mb_with_a_schema) {
  stream_new_keys(
      "{\"keys\":\"camel\",\"records\":\"array\",\"root\":\"/rows\",\"schema\":{\"properties\":{\"a\":{}}}}",
      "{\"rows\":[", ",", "0]}", 300);
}

static void stream_filler(const char *rules, const char *start, const char *filler, const char *end) {
  plainvalue *pv = with_rules(rules);
  Text chunk = {0};
  text_repeat(&chunk, filler, 64000 / strlen(filler));
  size_t lines = feed(pv, literal(start));
  for (size_t sent = 0; sent < 40 * MEGABYTE; sent += chunk.length) lines += feed(pv, chunk);
  CHECK(lines + feed(pv, literal(end)) == 1, "the one record did not come out");
  finish_within(pv, 8);
  text_free(&chunk);
}

TEST(a_dropped_endless_line_is_not_kept) {
  stream_filler("{\"badRecords\":\"drop\",\"limits\":{\"bytes\":1000}}", "\"", "x", "\"\n1\n");
}

TEST(what_lies_around_the_array_is_not_kept) {
  stream_filler("{\"records\":\"array\",\"root\":\"/rows\"}", "{\"other\":[", "{\"a\":[1]},",
                "0],\"rows\":[1]}");
}

TEST(blank_lines_are_not_kept) { stream_filler("{}", "", " \r\n", "1\n"); }

TEST(a_handle_gives_back_a_huge_documents_memory) {
  static const char *const rules[] = {"{\"keys\":\"camel\"}", "{}",
                                      "{\"schema\":{\"items\":{\"type\":\"object\"}}}"};
  Text huge = {0};
  text_add(&huge, "[");
  text_repeat(&huge, "{\"user_id\":\"a\\nb\"},", 2000000);
  text_add(&huge, "{}]");
  for (size_t i = 0; i < COUNT(rules); i++) {
    plainvalue *pv = with_rules(rules[i]);
    if (i == 1) pv_probe_use_tape(pv);
    const char *out;
    CHECK(plainvalue_normalize(pv, huge.bytes, huge.length, &out, NULL) == PLAINVALUE_OK, "%s",
          plainvalue_error_message(pv));
    size_t held = allocator.bytes;
    for (int call = 0; call < 100; call++)
      CHECK(plainvalue_normalize(pv, "[]", 2, &out, NULL) == PLAINVALUE_OK, "[]");
    CHECK(allocator.bytes < held / 4, "it held %zu bytes, and still holds %zu", held, allocator.bytes);
    plainvalue_free(pv);
  }
  text_free(&huge);
}

TEST(a_view_takes_no_memory_until_it_is_asked_for_and_gives_it_back) {
  Text huge = {0};
  const char *out;
  text_add(&huge, "[");
  text_repeat(&huge, "1,", 1000000);
  text_add(&huge, "1]");
  plainvalue *pv = with_rules("{}");
  plainvalue_normalize(pv, huge.bytes, huge.length, &out, NULL);
  CHECK(allocator.bytes < 4 * MEGABYTE, "%zu bytes with no view", allocator.bytes);
  CHECK(plainvalue_count(plainvalue_output_value(pv)) == 1000001, "no view");
  CHECK(allocator.bytes < 26 * MEGABYTE, "%zu bytes with a view", allocator.bytes);
  plainvalue_normalize(pv, "1", 1, &out, NULL);
  CHECK(allocator.bytes < 2 * MEGABYTE, "%zu bytes afterwards", allocator.bytes);
  plainvalue_free(pv);
  text_free(&huge);
}
