#include "job.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "check.h"
#include "oracle.h"
#include "view.h"

_Thread_local bool reading_details, details_may_be_missing;

typedef struct {
  char *bytes, *mapping;
  size_t length, mapped;
} Loan;

static Loan lend(Text text, Placement placement) {
  Loan loan = {.length = text.length};
  if (placement == ON_THE_HEAP) {
    loan.bytes = malloc(text.length);
    if (text.length > 0) memcpy(loan.bytes, text.bytes, text.length);
    return loan;
  }
  size_t page = (size_t)sysconf(_SC_PAGESIZE), usable = (text.length / page + 1) * page;
  loan.mapped = usable + 2 * page;
  loan.mapping = mmap(NULL, loan.mapped, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (loan.mapping == MAP_FAILED || mprotect(loan.mapping + page, usable, PROT_READ | PROT_WRITE))
    err(2, "mmap");
  loan.bytes = loan.mapping + page + (placement == BEFORE_A_DEAD_PAGE ? usable - text.length : 0);
  if (text.length > 0) memcpy(loan.bytes, text.bytes, text.length);
  if (mprotect(loan.mapping + page, usable, PROT_READ)) err(2, "mprotect");
  return loan;
}

static void take_back(Loan loan) {
  if (loan.mapping) {
    munmap(loan.mapping, loan.mapped);
  } else {
    if (loan.length > 0) explicit_bzero(loan.bytes, loan.length);
    free(loan.bytes);
  }
}

static const char *read_detail(const char *(*accessor)(plainvalue *), plainvalue *pv) {
  reading_details = true;
  const char *text = accessor(pv);
  reading_details = false;
  return CHECK(text, "an accessor gave NULL") ? text : "";
}

/* A view may be missing only for want of memory. */
static void check_view_of(const plainvalue_value *(*accessor)(plainvalue *), plainvalue *pv, Text json,
                          bool as_lines) {
  bool json_may_lack_details = details_may_be_missing;
  reading_details = true;
  const plainvalue_value *root = accessor(pv);
  reading_details = false;
  if (!root)
    CHECK(details_may_be_missing, "no view of %.*s", SHOWN(json));
  else if (!json_may_lack_details || accessor == plainvalue_output_value)
    check_view(root, json, as_lines);
}

/* UTF-8, with no C0 or C1 control character and no DEL. */
static bool is_safe_to_print(const char *message) {
  for (const unsigned char *at = (const unsigned char *)message; *at; at++)
    if (*at < 0x20 || *at == 0x7F || (*at == 0xC2 && at[1] < 0xA0)) return false;
  json_t *string = json_string(message);
  bool is_utf8 = string != NULL;
  json_decref(string);
  return is_utf8;
}

static void collect_error(plainvalue *pv, plainvalue_status status, bool has_place, Outcome *outcome) {
  const char *message = read_detail(plainvalue_error_message, pv),
             *text = read_detail(plainvalue_error_json, pv);
  if (outcome->status != PLAINVALUE_OK)
    CHECK(status == outcome->status, "a stream that failed with %d went on with %d", outcome->status, status);
  if (status == PLAINVALUE_OK) {
    CHECK(!*message && !strcmp(text, "null"), "an error after a success: %s %s", message, text);
    return;
  }
  check_view_of(plainvalue_error_value, pv, literal(text), false);
  json_t *error = parse(literal(text));
  CHECK(status > PLAINVALUE_OK && status <= PLAINVALUE_ERROR_MEMORY, "unknown status %d", status);
  CHECK(*message && is_safe_to_print(message), "the message is not one printable line: %s", text);
  CHECK(!strcmp(string_at(error, "status"), plainvalue_status_name(status)), "status %d, but %s", status,
        text);
  if (!details_may_be_missing) {
    CHECK(*string_at(error, "reason") && !strcmp(string_at(error, "message"), message), "%s, but %s", message,
          text);
    CHECK(!has_place || (json_is_string(json_object_get(error, "path")) &&
                         json_is_integer(json_object_get(error, "offset")) &&
                         json_integer_value(json_object_get(error, "line")) >= 1),
          "an error with no place: %s", text);
    CHECK(!outcome->error || json_equal(outcome->error, error), "a failed stream changed its error to %s",
          text);
  }
  json_decref(outcome->error);
  outcome->error = error;
  outcome->status = status;
}

static bool is_problem(const char *action) {
  return strcmp(action, "coerced") && strcmp(action, "filled") && strcmp(action, "omitted") &&
         strcmp(action, "respelled");
}

static void collect_report(plainvalue *pv, bool must_be_empty, Outcome *outcome) {
  const char *text = read_detail(plainvalue_report_json, pv), *action;
  if (!strcmp(text, "{\"counts\":{},\"entries\":[]}") && plainvalue_problem_count(pv) == 0) return;
  check_view_of(plainvalue_report_value, pv, literal(text), false);
  json_t *report = parse(literal(text)), *count;
  json_t *counts = json_object_get(report, "counts"), *entries = json_object_get(report, "entries");
  CHECK(json_is_object(counts) && json_is_array(entries), "a malformed report: %s", text);
  CHECK(!must_be_empty, "a report after a failure: %s", text);
  size_t problems = 0, actions = 0;
  json_object_foreach(counts, action, count) {
    json_int_t added = json_integer_value(count),
               before = json_integer_value(json_object_get(outcome->counts, action));
    CHECK(added > 0, "a count of zero: %s", text);
    json_object_set_new(outcome->counts, action, json_integer(before + added));
    actions += (size_t)added;
    if (is_problem(action)) problems += (size_t)added;
  }
  CHECK(details_may_be_missing || problems == plainvalue_problem_count(pv), "%zu problems, but %s",
        plainvalue_problem_count(pv), text);
  CHECK(json_array_size(entries) <= actions, "more entries than actions: %s", text);
  json_array_extend(outcome->entries, entries);
  json_decref(report);
}

typedef plainvalue_status Call(plainvalue *, const char *, size_t, const char **, size_t *);

static plainvalue_status set_rules(plainvalue *pv, const char *rules, size_t length, const char **out,
                                   size_t *out_length) {
  *out = "";
  *out_length = 0;
  return plainvalue_set_rules(pv, rules, length);
}

static plainvalue_status finish(plainvalue *pv, const char *unused, size_t zero, const char **out,
                                size_t *out_length) {
  (void)unused, (void)zero;
  return plainvalue_stream_finish(pv, out, out_length);
}

/* The output is read last, since the accessors must leave it valid. */
static void call(Call *function, plainvalue *pv, Text input, Placement placement, Outcome *outcome) {
  const char *out = NULL;
  size_t length = SIZE_MAX;
  Loan loan = lend(input, placement);
  plainvalue_status status = function(pv, loan.bytes, loan.length, &out, &length);
  take_back(loan);
  bool streaming = function == plainvalue_stream_feed || function == finish;
  bool gives_nothing = streaming ? outcome->status != PLAINVALUE_OK : status != PLAINVALUE_OK;
  bool has_place =
      status < PLAINVALUE_ERROR_RULES || (status == PLAINVALUE_ERROR_RULES && function == set_rules);
  collect_error(pv, status, has_place, outcome);
  collect_report(pv, gives_nothing, outcome);
  if (!CHECK(out && strlen(out) == length, "the output does not end at its length, %zu", length)) return;
  CHECK(!gives_nothing || length == 0, "output after a failure: %s", out);
  CHECK(!streaming || length == 0 || out[length - 1] == '\n', "half a record: %s", out);
  if (streaming || length > 0) check_view_of(plainvalue_output_value, pv, borrow(out, length), streaming);
  if (!streaming && gives_nothing) CHECK(!plainvalue_output_value(pv), "a view of a failed document");
  text_append(&outcome->output, borrow(out, length));
}

void append_as_line(Text *lines, Text result) {
  size_t start = lines->length;
  text_append(lines, result);
  for (size_t at = start; at < lines->length; at++)
    if (lines->bytes[at] == '\n') lines->bytes[at] = ' ';
  text_add(lines, "\n");
}

static void batch(plainvalue *pv, Job job, Outcome *outcome) {
  Text joined = {0}, ends = {0};
  size_t count = 0;
  text_append(&ends, borrow(&(int64_t){0}, sizeof(int64_t)));
  for (Text rest = job.input; rest.length > 0; count++) {
    text_append(&joined, take_line(&rest));
    text_append(&ends, borrow(&(int64_t){(int64_t)joined.length}, sizeof(int64_t)));
  }
  const char *out = NULL;
  const int64_t *at = NULL;
  Loan data = lend(joined, job.placement), offsets = lend(ends, job.placement);
  plainvalue_status status = plainvalue_normalize_many(pv, data.bytes, (void *)offsets.bytes, count, &out, &at);
  take_back(data);
  take_back(offsets);
  text_free(&joined);
  text_free(&ends);
  collect_error(pv, status, status < PLAINVALUE_ERROR_RULES, outcome);
  collect_report(pv, status != PLAINVALUE_OK, outcome);
  if (status != PLAINVALUE_OK) {
    CHECK(out && !*out && !at && !plainvalue_output_value(pv), "output after a failure");
  } else if (CHECK(out && at && at[0] == 0 && strlen(out) == (size_t)at[count], "the offsets miss the output")) {
    for (size_t i = 0; i < count; i++)
      append_as_line(&outcome->output, borrow(out + at[i], (size_t)(at[i + 1] - at[i])));
    check_view_of(plainvalue_output_value, pv, outcome->output, true);
  }
}

static void stream(plainvalue *pv, Job job, Outcome *outcome) {
  for (size_t at = 0; at < job.input.length && outcome->status == PLAINVALUE_OK;) {
    size_t size = job.cuts ? random_below(job.cuts, job.chunk + 1) : job.chunk ? job.chunk : SIZE_MAX;
    if (size > job.input.length - at) size = job.input.length - at;
    call(plainvalue_stream_feed, pv, borrow(job.input.bytes + at, size), job.placement, outcome);
    at += size;
  }
  if (outcome->status != PLAINVALUE_OK)
    call(plainvalue_stream_feed, pv, literal("\n1\n"), job.placement, outcome);
  call(finish, pv, literal(""), ON_THE_HEAP, outcome);
}

static Outcome blank_outcome(void) { return (Outcome){.counts = json_object(), .entries = json_array()}; }

Outcome run_input(plainvalue *pv, Job job) {
  Outcome outcome = blank_outcome();
  if (job.mode == STREAM)
    stream(pv, job, &outcome);
  else if (job.mode == BATCH)
    batch(pv, job, &outcome);
  else
    call(job.mode == INFER ? plainvalue_infer : plainvalue_normalize, pv, job.input, job.placement, &outcome);
  return outcome;
}

Outcome run_job_on(plainvalue *pv, Job job) {
  Outcome outcome = blank_outcome();
  call(set_rules, pv, job.rules, job.placement, &outcome);
  if (outcome.status != PLAINVALUE_OK) return outcome;
  outcome_free(&outcome);
  if (job.lesson.length > 0 && pv_probe_predict_eagerly) {
    pv_probe_predict_eagerly(pv);
    outcome = run_input(pv, (Job){.input = job.lesson, .mode = job.mode});
    outcome_free(&outcome);
  }
  if (!job.on_tape || !pv_probe_use_tape) return run_input(pv, job);
  pv_probe_use_tape(pv);
  outcome = run_input(pv, job);
  CHECK(pv_probe_count(pv, IN_ONE_PASS) == 0, "the one-pass writer ran");
  return outcome;
}

Outcome run_job(Job job) {
  plainvalue *pv = plainvalue_new();
  if (!pv) errx(2, "plainvalue_new gave NULL");
  Outcome outcome = run_job_on(pv, job);
  plainvalue_free(pv);
  return outcome;
}

void outcome_free(Outcome *outcome) {
  text_free(&outcome->output);
  json_decref(outcome->error);
  json_decref(outcome->counts);
  json_decref(outcome->entries);
}

static bool check_same_json(const json_t *expected, const json_t *actual, const char *what) {
  if (expected == actual || json_equal(expected, actual)) return true;
  Text wanted = dump(expected), found = dump(actual);
  check_failed(__FILE__, __LINE__, "%s: expected <%.*s>, found <%.*s>", what, SHOWN(wanted), SHOWN(found));
  text_free(&wanted);
  text_free(&found);
  return false;
}

bool check_same(const Outcome *expected, const Outcome *actual, const char *what) {
  return check_same_json(expected->error, actual->error, what) &&
         CHECK(text_equal(expected->output, actual->output), "%s: expected <%.*s>, found <%.*s>", what,
               SHOWN(expected->output), SHOWN(actual->output)) &&
         check_same_json(expected->counts, actual->counts, what) &&
         check_same_json(expected->entries, actual->entries, what);
}

bool check_job_gives(Job job, const Outcome *expected, const char *what) {
  Outcome actual = run_job(job);
  bool same = check_same(expected, &actual, what);
  outcome_free(&actual);
  return same;
}
