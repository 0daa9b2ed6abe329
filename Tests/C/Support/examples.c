#include "examples.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "check.h"
#include "oracle.h"

static Example *examples;
static size_t example_count;

static Example *add_example(void) {
  examples = realloc(examples, ++example_count * sizeof *examples);
  return memset(&examples[example_count - 1], 0, sizeof *examples);
}

static Text string_text(const json_t *string) {
  return borrow(json_string_value(string), json_string_length(string));
}

/* The span of the rules in a case's line. They go to the library as written, since jansson would round
 * their numbers. */
static Text find_rules(Text line) {
  size_t start = 0;
  for (size_t at = 0, depth = 0; at < line.length; at++) {
    char byte = line.bytes[at];
    if (start > 0 && depth == 1 && (byte == ',' || byte == '}'))
      return borrow(line.bytes + start, at - start);
    if (byte == '{' || byte == '[') depth++;
    if (byte == '}' || byte == ']') depth--;
    if (byte != '"') continue;
    if (depth == 1 && !strncmp(line.bytes + at, "\"rules\":", 8))
      start = at + 8 + strspn(line.bytes + at + 8, " ");
    for (at++; at < line.length && line.bytes[at] != '"'; at++) at += line.bytes[at] == '\\';
  }
  errx(2, "a case with no rules: %.*s", SHOWN(line));
}

static void load_case(const char *path, Text line) {
  Example *example = add_example();
  Text rules = find_rules(line), rest = {0};
  text_append(&rest, line);
  text_splice(&rest, (size_t)(rules.bytes - line.bytes), rules.length, literal("0"));
  json_t *fields = example->expected = parse(rest);
  if (!fields) errx(2, "%s: not JSON: %.*s", path, SHOWN(line));
  text_free(&rest);

  example->is_slow = !strcmp(string_at(json_object_get(fields, "error"), "reason"), "work");
  text_printf(&example->name, "%s: %s", path, string_at(fields, "name"));
  text_append(&example->job.rules, rules);
  text_append(&example->job.input, string_text(json_object_get(fields, "input")));
  unsigned char byte;
  for (const char *hex = string_at(fields, "inputHex"); sscanf(hex, "%2hhx", &byte) == 1; hex += 2)
    text_append(&example->job.input, borrow(&byte, 1));
}

static Text read_in(const char *folder, const char *name) {
  char path[4096];
  snprintf(path, sizeof path, "%s%s", folder, name);
  return read_file(path);
}

static void load_frozen(const char *folder) {
  Example *example = add_example();
  Text expected = read_in(folder, "expected.json");
  example->is_frozen = true;
  text_add(&example->name, folder);
  example->job.rules = read_in(folder, "rules.json");
  example->job.input = read_in(folder, "input.txt");
  example->expected = parse(expected);
  if (!example->expected) errx(2, "%sexpected.json is not JSON", folder);
  text_free(&expected);
}

static void load_examples(void) {
  glob_t files = find_files("Tests/Cases/*.jsonl"), folders = find_files("Tests/Released/v*/*/");
  for (size_t i = 0; i < files.gl_pathc; i++) {
    Text content = read_file(files.gl_pathv[i]);
    for (Text rest = content; rest.length > 0;) load_case(files.gl_pathv[i], take_line(&rest));
    text_free(&content);
  }
  for (size_t i = 0; i < folders.gl_pathc; i++) load_frozen(folders.gl_pathv[i]);
  for (size_t i = 0; i < example_count; i++)
    if (json_is_true(json_object_get(examples[i].expected, "stream"))) examples[i].job.mode = STREAM;
  globfree(&files);
  globfree(&folders);
}

const Example *examples_begin(void) {
  if (!examples) load_examples();
  return examples;
}

const Example *examples_end(void) { return examples_begin() + example_count; }

bool announce(const Example *example) {
  trying("%s", example->name.bytes);
  return true;
}

/* A field that is null must be absent. */
static bool has_fields(const json_t *object, json_t *fields) {
  const char *key;
  json_t *value;
  json_object_foreach(fields, key, value) {
    json_t *found = json_object_get(object, key);
    if (!found && json_is_null(value)) continue;
    if (!(strcmp(key, "cause") ? json_equal(value, found) : has_fields(found, value))) return false;
  }
  return true;
}

static bool has_entries(const json_t *entries, const json_t *expected) {
  for (size_t i = 0; i < json_array_size(expected); i++)
    if (!has_fields(json_array_get(entries, i), json_array_get(expected, i))) return false;
  return json_array_size(entries) == json_array_size(expected);
}

static void check_field(bool holds, const char *field, const json_t *expected, const json_t *actual) {
  if (holds) return;
  Text wanted = dump(expected), found = dump(actual);
  check_failed(__FILE__, __LINE__, "%s: expected <%.*s>, found <%.*s>", field, SHOWN(wanted), SHOWN(found));
  text_free(&wanted);
  text_free(&found);
}

/* Whether the entries' reasons, but for `non-finite`, are just those of `expected`. */
static bool has_repairs(const json_t *entries, const json_t *expected) {
  json_t *found = json_object(), *wanted = json_object(), *each;
  size_t index;
  json_array_foreach(entries, index, each) json_object_set_new(found, string_at(each, "reason"), json_true());
  json_array_foreach(expected, index, each) json_object_set_new(wanted, json_string_value(each), json_true());
  json_object_del(found, "non-finite");
  json_object_del(found, "");
  bool same = json_equal(found, wanted);
  json_decref(found);
  json_decref(wanted);
  return same;
}

void check_expected(const Example *example, const Outcome *outcome) {
  const json_t *fields = example->expected;
  json_t *output = json_object_get(fields, "output"), *error = json_object_get(fields, "error");
  json_t *counts = json_object_get(fields, "counts"), *entries = json_object_get(fields, "entries");
  const char *message = string_at(outcome->error, "message"), *mention = string_at(fields, "mentions");
  CHECK(output || error || counts || entries, "the example expects nothing");
  check_field(error ? has_fields(outcome->error, error) : !outcome->error, "error", error, outcome->error);
  CHECK(!output || text_equal(string_text(output), outcome->output), "expected <%s>, found <%.*s>",
        json_string_value(output), SHOWN(outcome->output));
  CHECK(strstr(message, mention), "<%s> does not mention <%s>", message, mention);
  check_field(!counts || json_equal(counts, outcome->counts), "counts", counts, outcome->counts);
  check_field(!entries || has_entries(outcome->entries, entries), "entries", entries, outcome->entries);
  json_t *errors = json_object_get(fields, "errors"), *repairs = json_object_get(fields, "repairs");
  json_t *listed = json_object_get(outcome->error, "errors");
  check_field(!errors || has_entries(listed, errors), "errors", errors, listed);
  check_field(!repairs || has_repairs(outcome->entries, repairs), "repairs", repairs, outcome->entries);
}

void check_all_examples(void) {
  FOR_EACH_EXAMPLE(example) {
    Outcome outcome = run_job(example->job);
    check_expected(example, &outcome);
    outcome_free(&outcome);
  }
}
