/* A user's program, valid as C99 and as C++. The header comes first, so it must stand alone. */
#include <plainvalue.h>

#include <stdio.h>
#include <string.h>

int main(void) {
  const char *rules = "{\"keys\":\"camel\"}", *json = "{\"User_ID\": 9007199254740993}", *out = NULL;
  plainvalue *pv = plainvalue_new();
  plainvalue_status status = plainvalue_set_rules(pv, rules, strlen(rules));
  if (status == PLAINVALUE_OK) status = plainvalue_normalize(pv, json, strlen(json), &out, NULL);
  puts(status == PLAINVALUE_OK ? out : plainvalue_error_message(pv));
  plainvalue_free(pv);
  return status;
}
