/* Runs the jobs on standard input, and writes down all that the library answers. It needs only libc, so it
 * builds for every target; transcript.mjs is the same for WebAssembly.
 *
 * A job is the line "CALL CHUNK RULES-LENGTH INPUT-LENGTH", then the rules and the input. CALL is `n` to
 * normalize, `i` to infer, or `s` to stream in chunks of CHUNK bytes. Each call writes its output, error and
 * report, each followed by a byte 0, and a byte 1 ends the job. The library returns neither byte. */
#include <err.h>
#include <plainvalue.h>
#include <stdio.h>
#include <stdlib.h>

static char *read_exactly(size_t length) {
  char *bytes = malloc(length + 1);
  if (!bytes || fread(bytes, 1, length, stdin) != length) errx(2, "a job is cut short");
  return bytes;
}

static void write_down(plainvalue *pv, const char *out) {
  printf("%s%c%s%c%s%c", out, 0, plainvalue_error_json(pv), 0, plainvalue_report_json(pv), 0);
}

static void stream(plainvalue *pv, const char *input, size_t length, size_t chunk) {
  const char *out;
  for (size_t at = 0; at < length; at += chunk) {
    size_t rest = length - at;
    plainvalue_status status = plainvalue_stream_feed(pv, input + at, rest < chunk ? rest : chunk, &out, NULL);
    write_down(pv, out);
    if (status != PLAINVALUE_OK) return;
  }
  plainvalue_stream_finish(pv, &out, NULL);
  write_down(pv, out);
}

int main(void) {
  char call;
  size_t chunk, rules_length, length;
  while (scanf("%c %zu %zu %zu%*c", &call, &chunk, &rules_length, &length) == 4) {
    char *rules = read_exactly(rules_length), *input = read_exactly(length);
    const char *out = "";
    plainvalue *pv = plainvalue_new();
    if (plainvalue_set_rules(pv, rules, rules_length) != PLAINVALUE_OK) {
      write_down(pv, out);
    } else if (call == 's') {
      stream(pv, input, length, chunk);
    } else {
      (call == 'i' ? plainvalue_infer : plainvalue_normalize)(pv, input, length, &out, NULL);
      write_down(pv, out);
    }
    putchar(1);
    fflush(stdout);
    plainvalue_free(pv);
    free(rules);
    free(input);
  }
  return 0;
}
