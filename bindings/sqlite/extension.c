/* A loadable SQLite extension. Each function takes (json, rules), and gives NULL if either is NULL.
 *   plainvalue           the clean document; one that fails is an SQL error
 *   plainvalue_try       the same, but NULL for one that fails
 *   plainvalue_error     why it fails, or NULL if it does not
 *   plainvalue_report    what cleaning it discards or invents
 * Wrong rules are an SQL error in all four. */
#include <plainvalue.h>
#include <sqlite3ext.h>
#include <stdint.h>
#include <string.h>
SQLITE_EXTENSION_INIT1

/* SQLite 3.45 and later want to be told that a function sets a subtype. Earlier ones pass over the flag. */
#ifndef SQLITE_RESULT_SUBTYPE
#define SQLITE_RESULT_SUBTYPE 0x001000000
#endif

enum { JSON, RULES };
enum { JSON_SUBTYPE = 'J', MOST_HANDLES = 64 };
typedef enum { CLEAN, TRY, ERROR, REPORT, FUNCTION_COUNT } Answer;

typedef struct {
  const char *start;
  size_t length;
} Bytes;

typedef struct {
  plainvalue *pv;
  char *rules;
  size_t length;
  uintptr_t serial; /* from 1 */
} Compiled;

/* What a connection's functions share: the handles for its latest rules, the most recently used first. */
typedef struct Connection {
  struct Function {
    struct Connection *connection;
    Answer answer;
  } functions[FUNCTION_COUNT];
  int users, count;
  uintptr_t serials;
  Compiled handles[MOST_HANDLES];
} Connection;

static void free_compiled(Compiled compiled) {
  plainvalue_free(compiled.pv);
  sqlite3_free(compiled.rules);
}

static void release(void *function) {
  Connection *connection = ((struct Function *)function)->connection;
  if (--connection->users > 0) return;
  for (int i = 0; i < connection->count; i++) free_compiled(connection->handles[i]);
  sqlite3_free(connection);
}

/* A blob goes as it is, and any other value as UTF-8 text. `start` is NULL when out of memory. */
static Bytes bytes_of(sqlite3_value *value) {
  int is_blob = sqlite3_value_type(value) == SQLITE_BLOB;
  const char *start = is_blob ? sqlite3_value_blob(value) : (const char *)sqlite3_value_text(value);
  size_t length = (size_t)sqlite3_value_bytes(value);
  return (Bytes){is_blob && length == 0 ? "" : start, length};
}

static void fail(sqlite3_context *context, plainvalue *pv, plainvalue_status status) {
  if (status == PLAINVALUE_ERROR_MEMORY)
    sqlite3_result_error_nomem(context);
  else
    sqlite3_result_error(context, plainvalue_error_message(pv), -1);
}

/* Adds a handle at the end of the list, in place of the least recently used one if that is full. */
static int compile(sqlite3_context *context, Connection *connection, Bytes rules) {
  Compiled made = {plainvalue_new(), sqlite3_malloc64(rules.length + 1), rules.length, ++connection->serials};
  plainvalue_status status =
      made.pv && made.rules ? plainvalue_set_rules(made.pv, rules.start, rules.length) : PLAINVALUE_ERROR_MEMORY;
  if (status != PLAINVALUE_OK) {
    fail(context, made.pv, status);
    free_compiled(made);
    return 0;
  }
  memcpy(made.rules, rules.start, rules.length);
  if (connection->count == MOST_HANDLES) free_compiled(connection->handles[--connection->count]);
  connection->handles[connection->count++] = made;
  return 1;
}

/* NULL, with the SQL error set, if the rules cannot be compiled. */
static plainvalue *handle_for(sqlite3_context *context, Connection *connection, Bytes rules) {
  /* SQLite remembers the serial for as long as the rules are constant, which saves comparing them. */
  uintptr_t serial = (uintptr_t)sqlite3_get_auxdata(context, RULES);
  Compiled *first = connection->handles, *found = first;
  for (; found < first + connection->count; found++)
    if (found->serial == serial || (found->length == rules.length && !memcmp(found->rules, rules.start, rules.length)))
      break;
  if (found == first + connection->count) {
    if (!compile(context, connection, rules)) return NULL;
    found = first + connection->count - 1;
  }
  Compiled used = *found;
  memmove(first + 1, first, (size_t)(found - first) * sizeof *first);
  *first = used;
  if (used.serial != serial) sqlite3_set_auxdata(context, RULES, (void *)used.serial, NULL);
  return used.pv;
}

static void give_json(sqlite3_context *context, const char *json) {
  sqlite3_result_text(context, json, -1, SQLITE_TRANSIENT);
  sqlite3_result_subtype(context, JSON_SUBTYPE);
}

static void clean(sqlite3_context *context, int count, sqlite3_value **values) {
  for (int i = 0; i < count; i++)
    if (sqlite3_value_type(values[i]) == SQLITE_NULL) return;
  const struct Function *function = sqlite3_user_data(context);
  Bytes json = bytes_of(values[JSON]), rules = bytes_of(values[RULES]);
  if (!json.start || !rules.start) {
    sqlite3_result_error_nomem(context);
    return;
  }
  plainvalue *pv = handle_for(context, function->connection, rules);
  if (!pv) return;

  const char *out;
  Answer answer = function->answer;
  plainvalue_status status = plainvalue_normalize(pv, json.start, json.length, &out, NULL);
  if (status == PLAINVALUE_OK) {
    if (answer != ERROR) give_json(context, answer == REPORT ? plainvalue_report_json(pv) : out);
  } else if (status == PLAINVALUE_ERROR_MEMORY || answer == CLEAN || answer == REPORT) {
    fail(context, pv, status);
  } else if (answer == ERROR) {
    give_json(context, plainvalue_error_json(pv));
  }
}

int sqlite3_extension_init(sqlite3 *db, char **error, const sqlite3_api_routines *api) {
  static const char *const names[] = {"plainvalue", "plainvalue_try", "plainvalue_error", "plainvalue_report"};
  (void)error;
  SQLITE_EXTENSION_INIT2(api)
  Connection *connection = sqlite3_malloc(sizeof *connection);
  if (!connection) return SQLITE_NOMEM;
  memset(connection, 0, sizeof *connection);

  /* They change nothing, and read no file but a time zone's, so a schema that is not trusted may use them. */
  int flags = SQLITE_UTF8 | SQLITE_DETERMINISTIC | SQLITE_INNOCUOUS | SQLITE_RESULT_SUBTYPE, status = SQLITE_OK;
  for (int i = 0; i < FUNCTION_COUNT && status == SQLITE_OK; i++) {
    connection->functions[i] = (struct Function){connection, (Answer)i};
    connection->users++;
    status = sqlite3_create_function_v2(db, names[i], 2, flags, &connection->functions[i], clean, NULL, NULL, release);
  }
  return status;
}
