#include "properties.h"

#include <string.h>

#include "check.h"
#include "oracle.h"

enum { DEFAULT_REPORT_LIMIT = 1000 };

void check_output_is_json(Job job, const Outcome *outcome) {
  if (job.mode != STREAM) {
    CHECK(outcome->status != PLAINVALUE_OK || is_json(outcome->output), "not JSON: %.*s",
          SHOWN(outcome->output));
    return;
  }
  for (Text rest = outcome->output; rest.length > 0;) {
    Text line = take_line(&rest);
    CHECK(is_json(line), "a line that is not JSON: %.*s", SHOWN(line));
  }
}

static void keep_only_checks(json_t *schema) {
  const char *keyword, *name;
  json_t *value, *child;
  size_t index;
  void *next;
  json_object_foreach_safe(schema, next, keyword, value) {
    if (!strcmp(keyword, "default") || (!strncmp(keyword, "x-", 2) && strcmp(keyword, "x-nullable"))) {
      json_object_del(schema, keyword);
    } else if (!strcmp(keyword, "properties") || !strcmp(keyword, "patternProperties") ||
               !strcmp(keyword, "dependentSchemas") || !strcmp(keyword, "dependencies") ||
               !strcmp(keyword, "$defs") || !strcmp(keyword, "definitions")) {
      json_object_foreach(value, name, child) keep_only_checks(child);
    } else if (strcmp(keyword, "enum") && strcmp(keyword, "const")) {
      json_array_foreach(value, index, child) keep_only_checks(child);
      keep_only_checks(value);
    }
  }
}

void check_output_fits_schema(Job job, const Outcome *outcome) {
  json_t *rules = parse(job.rules), *schema = json_object_get(rules, "schema");
  Text rewritten = dump(rules);
  /* jansson must not have changed the schema's numbers, nor `canonical` the output's. A date format reads
   * more than it allows, so under it a good output may be rewritten, or fit a second branch. */
  bool rereads_dates = text_contains(job.rules, "\"date") && text_contains(job.rules, "Of\"");
  /* `flatten` comes after the schema, and text that is still arriving is not held to all of it. */
  bool describes_output = strcmp(string_at(rules, "schemaFor"), "input") && !json_object_get(rules, "flatten") &&
                          strcmp(string_at(rules, "truncated"), "partial");
  if (schema && describes_output && outcome->status == PLAINVALUE_OK && text_equal(rewritten, job.rules) && !rereads_dates &&
      !text_contains(job.rules, "canonical")) {
    keep_only_checks(schema);
    json_t *documents = json_object_get(rules, "documents"), *document;
    const char *address;
    json_object_foreach(documents, address, document) keep_only_checks(document);
    json_t *bare = json_pack("{sOsO*sO*}", "schema", schema, "documents", documents, "formats",
                             json_object_get(rules, "formats"));
    Job again = {.rules = dump(bare), .input = outcome->output};
    Outcome verdict = run_job(again);
    CHECK(verdict.status != PLAINVALUE_ERROR_VALUE && verdict.status != PLAINVALUE_ERROR_KEY,
          "the output %.*s fails its schema: %s", SHOWN(outcome->output),
          string_at(verdict.error, "message"));
    outcome_free(&verdict);
    text_free(&again.rules);
    json_decref(bare);
  }
  text_free(&rewritten);
  json_decref(rules);
}

static void check_added_rule_changes_nothing(Job job, const Outcome *outcome, const char *rule) {
  size_t brace = (size_t)((char *)memchr(job.rules.bytes, '{', job.rules.length) - job.rules.bytes);
  job.rules = borrow(job.rules.bytes, job.rules.length);
  text_splice(&job.rules, brace + 1, 0, literal(rule));
  check_job_gives(job, outcome, rule);
  text_free(&job.rules);
}

void check_paths_agree(Job job, const Outcome *outcome) {
  json_t *rules = parse(job.rules);
  if (json_is_object(rules) && outcome->status != PLAINVALUE_ERROR_RULES) {
    /* An audit tells of rules that have no schema to act on. */
    if (!json_object_get(rules, "schema") && strcmp(string_at(rules, "report"), "audit"))
      check_added_rule_changes_nothing(job, outcome, "\"schema\":{},");
    Job replayed = job;
    replayed.lesson = job.input;
    check_job_gives(replayed, outcome, "replayed");
    replayed.lesson.length /= 2;
    check_job_gives(replayed, outcome, "replayed in part");
    job.on_tape = true;
    check_job_gives(job, outcome, "on the tape");
  }
  json_decref(rules);
}

void check_cuts_change_nothing(Job job, const Outcome *whole, Random *random) {
  /* The cap on entries is for each call, so a report that reaches it does depend on the cuts. */
  bool may_be_capped = json_array_size(whole->entries) >= DEFAULT_REPORT_LIMIT ||
                       (text_contains(job.rules, "limits") && text_contains(job.rules, "report"));
  for (int round = 0; round < 2; round++) {
    job.chunk = round == 0 ? 1 : 2 + random_below(random, 70);
    job.cuts = round == 0 ? NULL : random;
    Outcome cut = run_job(job), compared = cut;
    if (may_be_capped) compared.entries = whole->entries;
    check_same(whole, &compared, round == 0 ? "byte by byte" : "cut at random");
    outcome_free(&cut);
  }
}

static bool is_blank(Text line) {
  for (size_t i = 0; i < line.length; i++)
    if (!memchr(" \t\r", line.bytes[i], 3)) return false;
  return true;
}

/* Such bytes mean an encoding at the start of a document, but not at the start of a later line. */
static bool may_name_an_encoding(Text line) {
  return text_has_nul(line) || text_contains(line, "\xEF\xBB\xBF") || text_contains(line, "\xFF\xFE") ||
         text_contains(line, "\xFE\xFF");
}

/* A handle that reads the rules' syntax, and takes no text that is cut off. */
static plainvalue *new_judge(const json_t *rules) {
  json_t *reading = json_pack("{sO*sO*sO*}", "syntax", json_object_get(rules, "syntax"), "badText",
                              json_object_get(rules, "badText"), "nonFinite", json_object_get(rules, "nonFinite"));
  json_object_set_new(reading, "duplicates", json_string("last"));
  Text text = dump(reading);
  plainvalue *judge = plainvalue_new();
  CHECK(plainvalue_set_rules(judge, text.bytes, text.length) == PLAINVALUE_OK, "%s", plainvalue_error_message(judge));
  text_free(&text);
  json_decref(reading);
  return judge;
}

typedef enum { NOTHING, WHOLE_VALUE, BROKEN } Content;

static Content content_of(plainvalue *judge, Text text) {
  if (is_blank(text)) return NOTHING;
  Outcome outcome = run_input(judge, (Job){.input = text});
  bool is_empty = !strcmp(string_at(outcome.error, "reason"), "empty");
  Content content = outcome.status == PLAINVALUE_OK ? WHOLE_VALUE : is_empty ? NOTHING : BROKEN;
  /* Extra closing brackets are passed over only at the very end, so no comma may follow them. */
  size_t index;
  json_t *entry;
  json_array_foreach(outcome.entries, index, entry) {
    if (!strcmp(string_at(entry, "reason"), "extra-closer")) content = BROKEN;
  }
  outcome_free(&outcome);
  return content;
}

/* Whether a text has only white space and comments, of which the last may still be arriving under `partial`. */
static bool is_nothing(plainvalue *judge, const json_t *rules, Text text) {
  Text closed = {0};
  text_append(&closed, text);
  text_add(&closed, "*/");
  bool may_be_cut = !strcmp(string_at(rules, "truncated"), "partial");
  bool result = content_of(judge, text) == NOTHING ||
                (may_be_cut && text_contains(text, "/*") && content_of(judge, closed) == NOTHING);
  text_free(&closed);
  return result;
}

/* The document that means what the line does. Under a lenient syntax a comma may follow a line's value, but not a
 * document's. And a document that is a bare number may still be arriving, unless a space ends it. */
static Text as_document(plainvalue *judge, const json_t *rules, Text line) {
  const char *syntax = string_at(rules, "syntax");
  Text document = {0};
  text_append(&document, line);
  for (size_t at = 0; *syntax && strcmp(syntax, "strict") && at < document.length; at++) {
    if (line.bytes[at] == ',' && is_nothing(judge, rules, borrow(line.bytes + at + 1, line.length - at - 1)) &&
        content_of(judge, borrow(line.bytes, at)) == WHOLE_VALUE)
      document.length = at;
  }
  /* Prose may end in half a character, but not go on after one. */
  bool ends_in_ascii = document.length > 0 && (unsigned char)document.bytes[document.length - 1] < 0x80;
  if (ends_in_ascii && content_of(judge, document) == WHOLE_VALUE) text_add(&document, " ");
  return document;
}

static void check_lines(plainvalue *pv, const json_t *rules, Text input, bool drops, const Outcome *streamed) {
  plainvalue *judge = new_judge(rules);
  Text expected = {0};
  plainvalue_status status = PLAINVALUE_OK;
  for (Text rest = input; rest.length > 0 && status == PLAINVALUE_OK;) {
    Text line = take_line(&rest);
    if (content_of(judge, line) == NOTHING) continue;
    if (line.bytes[line.length - 1] == '\r') line.length--;
    Text document = as_document(judge, rules, line);
    Outcome alone = run_input(pv, (Job){.input = document});
    bool is_comment = !strcmp(string_at(alone.error, "reason"), "empty");
    if (alone.status == PLAINVALUE_OK) {
      text_append(&expected, alone.output);
      text_add(&expected, "\n");
    } else if (!drops && !is_comment) {
      status = alone.status;
    }
    outcome_free(&alone);
    text_free(&document);
  }
  plainvalue_free(judge);
  CHECK(status == streamed->status && text_equal(expected, streamed->output),
        "line by line: status %d, <%.*s>; as a stream: status %d (%s), <%.*s>", status, SHOWN(expected),
        streamed->status, string_at(streamed->error, "message"), SHOWN(streamed->output));
  text_free(&expected);
}

static void check_array(plainvalue *pv, Text input, bool drops, const Outcome *streamed) {
  Outcome whole = run_input(pv, (Job){.input = input});
  if (whole.status == PLAINVALUE_OK && whole.output.bytes[0] == '[') {
    Text joined = {0};
    text_add(&joined, "[");
    for (Text rest = streamed->output; rest.length > 0;) {
      text_append(&joined, take_line(&rest));
      if (rest.length > 0) text_add(&joined, ",");
    }
    text_add(&joined, "]");
    CHECK(streamed->status == PLAINVALUE_OK && text_equal(joined, whole.output),
          "as a document: <%.*s>; as a stream: <%.*s> %s", SHOWN(whole.output), SHOWN(joined),
          string_at(streamed->error, "message"));
    text_free(&joined);
  } else if (!drops || whole.status == PLAINVALUE_ERROR_SYNTAX) {
    CHECK(streamed->status != PLAINVALUE_OK, "the stream took what is no good array: %s",
          string_at(whole.error, "message"));
  }
  outcome_free(&whole);
}

static bool mends_text(const json_t *rules) {
  const char *syntax = string_at(rules, "syntax");
  return !strcmp(syntax, "json5") || !strcmp(syntax, "repair") || json_object_get(rules, "truncated");
}

bool check_stream_equals_documents(Job job, const Outcome *streamed) {
  json_t *rules = parse(job.rules);
  plainvalue *pv = plainvalue_new();
  bool drops = !strcmp(string_at(rules, "badRecords"), "drop");
  const char *records = string_at(rules, "records");
  bool is_array = !strcmp(records, "array");
  /* In an array stream these apply to each element, and in a document to the whole. */
  bool is_per_record = json_object_get(rules, "schema") || json_object_get(rules, "keepKeys") ||
                       !strcmp(string_at(rules, "wrappers"), "dynamodb");
  /* A stream has its own way with pages, and with an array that needs repair or is cut off. */
  bool is_cut_alike = !strchr(string_at(rules, "root"), '*') &&
                      (is_array ? !mends_text(rules) : !*records || !strcmp(records, "lines"));
  /* Inside a tag that is still open, a number is whole at the end of a line, but not at the end of a document. */
  if (!strcmp(string_at(rules, "truncated"), "partial") && !strcmp(string_at(rules, "syntax"), "repair") &&
      text_contains(job.input, "<"))
    is_cut_alike = false;
  bool comparable = rules && is_cut_alike && !json_object_get(rules, "limits") &&
                    strcmp(string_at(rules, "output"), "pretty") &&
                    (is_array ? !is_per_record : !may_name_an_encoding(job.input)) &&
                    plainvalue_set_rules(pv, job.rules.bytes, job.rules.length) == PLAINVALUE_OK;
  if (comparable && is_array) check_array(pv, job.input, drops, streamed);
  if (comparable && !is_array) check_lines(pv, rules, job.input, drops, streamed);
  plainvalue_free(pv);
  json_decref(rules);
  return comparable;
}

/* Adds what a batch should give for a document to `expected`. */
static void add_to_batch(Outcome *expected, const Outcome *alone, json_int_t record, bool drops) {
  size_t index;
  json_t *entry;
  if (alone->status != PLAINVALUE_OK && !drops) {
    expected->status = alone->status;
    expected->error = json_deep_copy(alone->error);
    json_object_set_new(expected->error, "record", json_integer(record));
    return;
  }
  append_as_line(&expected->output, alone->output);
  json_array_foreach(alone->entries, index, entry) {
    if (!strcmp(string_at(entry, "action"), "unused")) continue;
    json_array_append_new(expected->entries, json_pack("[IOOO]", record, json_object_get(entry, "action"),
                                                       json_object_get(entry, "path"), json_object_get(entry, "offset")));
  }
  if (alone->status != PLAINVALUE_OK)
    json_array_append_new(expected->entries, json_pack("[Issi]", record, "dropped", "", 0));
}

static void check_batch_outcome(const Outcome *expected, const Outcome *batch) {
  static const char *const error_fields[] = {"status", "reason", "path", "offset", "line", "column", "record"},
                           *const entry_fields[] = {"record", "action", "path", "offset"};
  if (!CHECK(batch->status == expected->status, "a batch gave %d, not %d", batch->status, expected->status)) return;
  for (size_t i = 0; expected->error && i < COUNT(error_fields); i++)
    CHECK(json_equal(json_object_get(expected->error, error_fields[i]), json_object_get(batch->error, error_fields[i])),
          "a batch's error has another %s: %s", error_fields[i], string_at(batch->error, "message"));
  if (expected->error) return;
  CHECK(text_equal(expected->output, batch->output), "one by one: <%.*s>; as a batch: <%.*s>",
        SHOWN(expected->output), SHOWN(batch->output));
  /* The cap on entries is for the call, so the batch may list fewer. What is unused is so of the whole. */
  size_t index;
  json_t *entry;
  json_array_foreach(batch->entries, index, entry) {
    for (size_t i = 0; strcmp(string_at(entry, "action"), "unused") && i < COUNT(entry_fields); i++)
      CHECK(json_equal(json_array_get(json_array_get(expected->entries, index), i), json_object_get(entry, entry_fields[i])),
            "a batch's entry %zu has another %s", index, entry_fields[i]);
  }
}

void check_batch_equals_documents(Job job) {
  json_t *rules = parse(job.rules);
  plainvalue *pv = plainvalue_new();
  if (rules && plainvalue_set_rules(pv, job.rules.bytes, job.rules.length) == PLAINVALUE_OK) {
    Outcome expected = {.entries = json_array()};
    json_int_t record = 0;
    for (Text rest = job.input; rest.length > 0 && !expected.error; record++) {
      Text line = take_line(&rest);
      Outcome alone = line.length > 0 ? run_input(pv, (Job){.input = line}) : (Outcome){0};
      add_to_batch(&expected, &alone, record, !strcmp(string_at(rules, "badRecords"), "drop"));
      outcome_free(&alone);
    }
    job.mode = BATCH;
    Outcome batch = run_input(pv, job);
    check_batch_outcome(&expected, &batch);
    outcome_free(&batch);
    outcome_free(&expected);
  }
  plainvalue_free(pv);
  json_decref(rules);
}

void check_inferred_rules_fit(Job job, const Outcome *inferred) {
  if (inferred->status != PLAINVALUE_OK) return;
  Text written = inferred->output;
  /* jansson cannot be asked: it refuses rules that name a key with a NUL. */
  bool is_stream = text_contains(written, "\n  \"records\": ");
  Job again = {.rules = written, .input = job.input, .mode = is_stream ? STREAM : NORMALIZE};
  Outcome outcome = run_job(again);
  /* A sample may fit the limit on bytes while its clean form does not. */
  CHECK(outcome.status == PLAINVALUE_OK ||
            (outcome.status == PLAINVALUE_ERROR_LIMIT && text_contains(job.rules, "limits")),
        "%s, under the inferred %.*s", string_at(outcome.error, "message"), SHOWN(written));
  outcome_free(&outcome);
}
