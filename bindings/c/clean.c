/* Cleans a JSON file by a rules file:  clean RULES INPUT
 * The result goes to standard output; an error, or the report of any problems, to standard error. */
#include <plainvalue.h>

#include "read_file.h"

int main(int argc, char **argv) {
  if (argc != 3) {
    fputs("usage: clean RULES INPUT\n", stderr);
    return 2;
  }
  size_t rules_length, input_length;
  char *rules = read_file(argv[1], &rules_length), *input = read_file(argv[2], &input_length);

  const char *out = "";
  plainvalue *pv = plainvalue_new();
  plainvalue_status status = pv ? plainvalue_set_rules(pv, rules, rules_length) : PLAINVALUE_ERROR_MEMORY;
  if (status == PLAINVALUE_OK) status = plainvalue_normalize(pv, input, input_length, &out, NULL);

  if (status != PLAINVALUE_OK) {
    fprintf(stderr, "%s error: %s\n", plainvalue_status_name(status), plainvalue_error_message(pv));
  } else {
    puts(out);
    fflush(stdout);
    if (plainvalue_problem_count(pv) > 0) fprintf(stderr, "report: %s\n", plainvalue_report_json(pv));
  }
  plainvalue_free(pv);
  free(rules);
  free(input);
  return status != PLAINVALUE_OK;
}
