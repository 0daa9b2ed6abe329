/* A loadable SQLite extension with two functions:
 *   plainvalue(json, rules)           the clean document
 *   plainvalue_report(json, rules)    what cleaning it discards or invents
 * NULL in either argument gives NULL, and a failure is an SQL error. */
#include <plainvalue.h>
#include <sqlite3ext.h>
SQLITE_EXTENSION_INIT1

enum { JSON, RULES };

static void free_handle(void *pv) { plainvalue_free(pv); }

/* A blob goes as it is, and any other value as UTF-8 text. */
static const char *bytes_of(sqlite3_value *value) {
  if (sqlite3_value_type(value) == SQLITE_BLOB) return sqlite3_value_blob(value);
  return (const char *)sqlite3_value_text(value);
}

static size_t length_of(sqlite3_value *value) { return (size_t)sqlite3_value_bytes(value); }

static void clean(sqlite3_context *context, int count, sqlite3_value **values) {
  for (int i = 0; i < count; i++)
    if (sqlite3_value_type(values[i]) == SQLITE_NULL) return;

  /* SQLite keeps the handle for as long as the rules stay the same, so they are compiled once a statement. */
  plainvalue *kept = sqlite3_get_auxdata(context, RULES), *pv = kept ? kept : plainvalue_new();
  plainvalue_status status = pv ? PLAINVALUE_OK : PLAINVALUE_ERROR_MEMORY;
  if (pv && !kept) status = plainvalue_set_rules(pv, bytes_of(values[RULES]), length_of(values[RULES]));

  const char *out = "";
  if (status == PLAINVALUE_OK)
    status = plainvalue_normalize(pv, bytes_of(values[JSON]), length_of(values[JSON]), &out, NULL);

  if (status == PLAINVALUE_ERROR_MEMORY)
    sqlite3_result_error_nomem(context);
  else if (status != PLAINVALUE_OK)
    sqlite3_result_error(context, plainvalue_error_message(pv), -1);
  else if (sqlite3_user_data(context))
    sqlite3_result_text(context, plainvalue_report_json(pv), -1, SQLITE_TRANSIENT);
  else
    sqlite3_result_text(context, out, -1, SQLITE_TRANSIENT);

  /* This comes last, since SQLite may free the handle at once. */
  if (!kept) sqlite3_set_auxdata(context, RULES, pv, free_handle);
}

int sqlite3_extension_init(sqlite3 *db, char **error, const sqlite3_api_routines *api) {
  (void)error;
  SQLITE_EXTENSION_INIT2(api)
  int flags = SQLITE_UTF8 | SQLITE_DETERMINISTIC;
  int status = sqlite3_create_function(db, "plainvalue", 2, flags, NULL, clean, NULL, NULL);
  if (status != SQLITE_OK) return status;
  return sqlite3_create_function(db, "plainvalue_report", 2, flags, "report", clean, NULL, NULL);
}
