/* Any bytes as a zone file: refused when the rules are set, or every local time gets one instant. */
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "fuzz.h"
#include "oracle.h"

static char folder[] = ".build/fuzz/zones-XXXXXX", file[sizeof folder + 8];

static void remove_folder(void) {
  unlink(file);
  rmdir(folder);
}

int LLVMFuzzerInitialize(int *argc, char ***argv) {
  (void)argc, (void)argv;
  if (!mkdtemp(folder)) err(2, "%s", folder);
  snprintf(file, sizeof file, "%s/Fuzzed", folder);
  setenv("TZDIR", folder, 1);
  return atexit(remove_folder);
}

static Text local_times(Random random) {
  static const int years[] = {2, 1883, 1916, 1969, 1996, 2024, 2037, 2038, 2100, 2400, 9998};
  Text times = {0};
  text_add(&times, "[\"2024-03-31T02:30\",\"2024-10-27T02:30\",\"2100-01-01T00:00\",\"2099-12-31T23:59:59\"");
  for (int i = 0; i < 12; i++) {
    int year = PICK(&random, years);
    size_t hours = random_below(&random, 12 * 28 * 24);
    text_printf(&times, ",\"%04d-%02zu-%02zuT%02zu:30\"", year, 1 + hours / 24 / 28, 1 + hours / 24 % 28,
                hours % 24);
  }
  text_add(&times, "]");
  return times;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  unlink(file); /* overwriting makes some file systems wait for the disk */
  write_file(file, borrow(data, size));
  Text times = local_times(random_from(data, size));
  Outcome utc = run_job((Job){.rules = literal("{\"dates\":\"utc\",\"zone\":\"Fuzzed\"}"), .input = times});
  if (utc.status != PLAINVALUE_ERROR_RULES) {
    json_t *instants = parse(utc.output), *instant;
    size_t index;
    CHECK(json_array_size(instants) == 16, "status %d, %.*s", utc.status, SHOWN(utc.output));
    json_array_foreach(instants, index, instant) {
      CHECK(json_string_length(instant) == 20 && json_string_value(instant)[19] == 'Z', "%.*s",
            SHOWN(utc.output));
    }
    Outcome local =
        run_job((Job){.rules = literal("{\"dates\":\"iso\",\"zone\":\"Fuzzed\"}"), .input = times});
    check_job_gives((Job){.rules = literal("{\"dates\":\"utc\"}"), .input = local.output}, &utc,
                    "by way of the offset");
    outcome_free(&local);
    json_decref(instants);
  }
  outcome_free(&utc);
  text_free(&times);
  return 0;
}
