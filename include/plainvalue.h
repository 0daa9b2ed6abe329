/* plainvalue: messy JSON in, clean JSON out, by rules that are themselves JSON.
 *
 * Keep the rules in a file, which `plainvalue infer` can write from a sample. This one makes a list
 * of each meal's numbered keys, and drops a meal that has no name:
 *
 *     {"root": "/meals", "lossy": true, "schema": {"items": {"required": ["name"], "properties": {
 *       "name": {"type": "string", "x-from": "strMeal"},
 *       "ingredients": {"type": "array", "x-collect": "strIngredient{n}"}}}}}
 *
 * Then take the clean JSON as text, or read its values with no other parser:
 *
 *     const char *out;
 *     plainvalue *pv = plainvalue_new();
 *     if (plainvalue_set_rules(pv, rules, rules_length) != PLAINVALUE_OK ||
 *         plainvalue_normalize(pv, json, json_length, &out, NULL) != PLAINVALUE_OK)
 *       fprintf(stderr, "%s\n", plainvalue_error_message(pv));
 *     PLAINVALUE_EACH(meal, plainvalue_output_value(pv))
 *       printf("%s has %zu ingredients\n", plainvalue_text(plainvalue_member(meal, "name"), NULL),
 *              plainvalue_count(plainvalue_member(meal, "ingredients")));
 *     PLAINVALUE_EACH(entry, plainvalue_member(plainvalue_report_value(pv), "entries"))
 *       printf("a problem at %s\n", plainvalue_text(plainvalue_member(entry, "path"), NULL));
 *     plainvalue_free(pv);
 *
 * Link with `pkg-config --cflags --libs plainvalue`.
 *
 * INPUT is borrowed for the call. It needs no terminator and no padding, and no byte outside it is
 * read. It may be NULL when its length is 0.
 *
 * RETURNED TEXT is UTF-8 and ends in a NUL; JSON and messages hold no other. The handle owns it: do
 * not free it. It is valid until the handle's next call that returns a status, and may be that call's
 * input.
 *
 * THREADS. A handle serves one thread at a time. Handles never wait for each other, so give each
 * thread its own with plainvalue_copy.
 *
 * THE HOST is safe: no input aborts the process, and running out of memory is a status. The library
 * runs on a 64 KiB stack, installs no signal handler, starts no thread, prints nothing, and ignores
 * the locale and TZ. The only file it opens is that of a time zone that the rules name.
 *
 * LATER VERSIONS add rules, statuses, reasons and report actions. Treat any status but
 * PLAINVALUE_OK as a failure, and pass over names that you do not know.
 *
 * RULES are one JSON object; comments and trailing commas are allowed. Defaults come first.
 *
 * Generated from docs/rules.schema.json by `make catalogue`.
 *   syntax       "strict" | "relaxed" | "json5" | "repair"
 *                  how far the input may stray from JSON; relaxed reads comments and trailing commas
 *   truncated    "error" | "drop" | "keep" | "partial"
 *                  text that ends inside an array or object
 *   badText      "error" | "replace"         invalid UTF-8 and lone surrogates
 *   nonFinite    "error" | "null"            bare NaN, Infinity and -Infinity
 *   nulCharacter "keep" | "replace"          U+0000, which PostgreSQL refuses
 *   duplicates   "last" | "error" | "first" | "list"
 *                  one key twice in an object
 *   root         "" | a JSON Pointer         use only this part of the input
 *   wrappers     "keep" | "mongodb" | "dynamodb" | "firestore"
 *                  unwrap the typed values of that database's exports
 *   nest         a separator                 keys that hold this separator become nested objects
 *   keys         "keep" | "camel" | "pascal" | "snake" | "kebab" | "constant" | "identifier"
 *                  the style of the output's keys
 *   keepKeys     [] | pointer patterns       objects whose own keys are data, such as /rates
 *   collisions   "error" | "first" | "last"  two different keys that become one
 *   flatten      a separator
 *                  members of nested objects move up, their names joined by this separator
 *   dates        "keep" | "iso" | "utc"      rewrite dates as RFC 3339
 *   zone         a zone                      the zone of times that state none: UTC, +03:00 or an IANA name
 *   dateFormats  [] | patterns               further spellings of dates, such as %d.%m.%Y
 *   monthNames   twelve names, or lists of names
 *                  what %b and %B read beside English, from January on
 *   zoneData     {} | names with files in Base64
 *                  TZif files by the names of their zones, for a host that has no database
 *   epochKeys    [] | key patterns           members whose numbers are times, such as *_at
 *   epochUnit    "auto" | "s" | "ms" | "us" | "ns" | "apple" | "ticks" | "excel"
 *                  the unit of a time that is a number
 *   decode       [] | a list of "html" and "mojibake"
 *                  encodings to undo in string values, in order and before trim
 *   trim         false | true                strip Unicode white space around string values
 *   nulls        [] | strings                string values that mean null after trim, such as N/A
 *   bigIntegers  "keep" | "string"
 *                  integer literals beyond 2^53 - 1 in size, which JavaScript would round
 *   wideNumbers  "keep" | "report"
 *                  whether the report says if the output may hold a number that 64 bits cannot
 *   schema       true | a JSON Schema
 *                  the shape of the output, in any draft from 4 to 2020-12, or OpenAPI's
 *   documents    {} | URIs with their documents
 *                  what a $ref may lead to
 *   formats      names
 *                  the formats that are enforced; unless stated, those of dates, uuid and uri
 *   schemaFor    "output" | "input"          whose spelling of keys and dates the schema describes
 *   defaults     "fill" | "ignore"
 *                  whether a missing property gets its default; unless stated, only from your own schema
 *   errors       "first" | "all"             whether a failure lists every fault
 *   coerce       false | true
 *                  convert values to the type that is wanted, such as "12" to an integer
 *   lossy        false | true                drop and report the elements and map entries that do not fit
 *   unknown      "keep" | "drop" | "report"  members that the schema does not name
 *   output       "compact" | "pretty" | "canonical"
 *                  the layout of the output
 *   report       "problems" | "all" | "audit"
 *                  which actions the report lists; it counts them all
 *   records      "lines" | "array" | "values" | "sse"
 *                  how a stream is cut into records
 *   badRecords   "error" | "drop"            a stream's records that fail
 *   inference    "exact" | "loose"           how closely inferred rules describe their sample
 *   limits       {"depth":512,"bytes":1073741824,"report":1000}
 *                  the most that is nested, read or written, and listed
 *   version      1                           the format of the rules
 * End of the generated part.
 */
#ifndef PLAINVALUE_H
#define PLAINVALUE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The version of this header; plainvalue_version gives that of the loaded library. */
#define PLAINVALUE_VERSION "0.3.0"
#define PLAINVALUE_VERSION_MAJOR 0
#define PLAINVALUE_VERSION_MINOR 3
#define PLAINVALUE_VERSION_PATCH 0
/** The same for `#if`: 1.2.3 is 1002003. */
#define PLAINVALUE_VERSION_NUMBER \
  (PLAINVALUE_VERSION_MAJOR * 1000000 + PLAINVALUE_VERSION_MINOR * 1000 + PLAINVALUE_VERSION_PATCH)

/** Rules and scratch space. */
typedef struct plainvalue plainvalue;

/** How a call ended. The first syntax, encoding or limit fault in the input outranks any key or
 *  value fault, even an earlier one. After any of them the handle still works. */
typedef int32_t plainvalue_status;

#define PLAINVALUE_OK 0
#define PLAINVALUE_ERROR_SYNTAX 1   /* not JSON */
#define PLAINVALUE_ERROR_ENCODING 2 /* not Unicode */
#define PLAINVALUE_ERROR_LIMIT 3    /* past a limit */
#define PLAINVALUE_ERROR_KEY 4      /* duplicate or colliding keys */
#define PLAINVALUE_ERROR_VALUE 5    /* JSON, but it cannot satisfy the rules */
#define PLAINVALUE_ERROR_RULES 6    /* the rules are wrong */
#define PLAINVALUE_ERROR_ARGUMENT 7 /* NULL where a pointer is needed, or bad offsets */
#define PLAINVALUE_ERROR_MEMORY 8   /* an allocation failed */

/** A handle with the default rules, which validate and minify. NULL when out of memory. */
plainvalue *plainvalue_new(void);

/** A new handle that shares the compiled rules of `pv`, and nothing else; it may outlive `pv`.
 *  Safe while other threads use `pv`, unless they set its rules or free it.
 *  NULL when `pv` is NULL or when out of memory. */
plainvalue *plainvalue_copy(const plainvalue *pv);

/** Frees the handle and all text that it returned. Freeing NULL does nothing. */
void plainvalue_free(plainvalue *pv);

/** Replaces all the rules, and abandons an open stream. After a failure the handle answers
 *  PLAINVALUE_ERROR_RULES until a later call of this function succeeds, so that no input is ever
 *  cleaned by rules that you did not mean. */
plainvalue_status plainvalue_set_rules(plainvalue *pv, const char *rules, size_t length);

/** The same, but a time zone that the system lacks is looked for in `folder`, which is laid out as
 *  /usr/share/zoneinfo is, and may be NULL. */
plainvalue_status plainvalue_set_rules_with_zones(plainvalue *pv, const char *rules, size_t length,
                                                  const char *folder);

/** For a caller that puts rules together from parts. Each reads text as plainvalue_set_rules does, with
 *  comments and trailing commas, but does not ask what it means. The first gives it as compact JSON. The
 *  second takes an object, and gives the JSON of each member as a string: {"trim":"true"}. Numbers keep
 *  their digits. The handle's rules play no part, and no error has a `fix`. Otherwise as
 *  plainvalue_normalize. */
plainvalue_status plainvalue_read_rules(plainvalue *pv, const char *text, size_t length,
                                        const char **out, size_t *out_length);
plainvalue_status plainvalue_split_rules(plainvalue *pv, const char *text, size_t length,
                                         const char **out, size_t *out_length);

/** Reads rules in the same way, and tells where the references of their `schema` and `documents` lead, for a
 *  caller that gathers documents or walks a schema. It gives a list in the order of the text:
 *
 *      [{"path":"/schema","id":"https://a.example/order"},
 *       {"path":"/schema/items/$ref","uri":"https://a.example/line","target":2},
 *       {"path":"/documents/line.json","id":"https://a.example/line"}]
 *
 *  `path` is a JSON Pointer into the rules. `id` is the URI of a document, or of a schema with an $id. Each
 *  $ref, $dynamicRef and $schema has the `uri` of the document that it names and, if it leads to a value
 *  in these rules, the index of that value's item as `target`. Rules with no `schema` give []. */
plainvalue_status plainvalue_list_references(plainvalue *pv, const char *text, size_t length,
                                             const char **out, size_t *out_length);

/** Reads rules in the same way, and lists the places that an error with this `path` may have: that of the
 *  member's key, if there is one, then that of the value. A path that leads nowhere gives [].
 *  Each item is like {"json":"true","offset":9,"line":1,"column":10}. */
plainvalue_status plainvalue_find_in_rules(plainvalue *pv, const char *text, size_t length, const char *path,
                                           size_t path_length, const char **out, size_t *out_length);

/** Cleans one document, given in UTF-8, UTF-16 or UTF-32, and abandons an open stream.
 *  `out` must not be NULL; `out_length` may be. On failure `*out` is "" and `*out_length` is 0. */
plainvalue_status plainvalue_normalize(plainvalue *pv, const char *json, size_t length,
                                       const char **out, size_t *out_length);

/** Cleans `count` documents, each as plainvalue_normalize would, in Arrow's layout: document i runs
 *  from data[offsets[i]] up to data[offsets[i + 1]], and its result lies in `*out` in the same way,
 *  by the `count + 1` numbers of `*out_offsets`, which start at 0 and live as long as `*out`.
 *  An empty document gives an empty result, and so does one that "badRecords":"drop" drops. Errors and
 *  entries have `record`, and their places count from the start of that document. Offsets that are
 *  negative or fall are an argument error. On failure `*out` is "" and `*out_offsets` is NULL. */
plainvalue_status plainvalue_normalize_many(plainvalue *pv, const char *data, const int64_t *offsets,
                                            size_t count, const char **out, const int64_t **out_offsets);

/** Takes the next chunk of a stream, cut anywhere, and gives the records that it completes as JSON
 *  Lines. The first call opens the stream. Memory is bounded by the largest record plus the chunk.
 *  On failure `*out` holds the good records before the fault, and every later call fails the same
 *  way, with no output, up to and including plainvalue_stream_finish. */
plainvalue_status plainvalue_stream_feed(plainvalue *pv, const char *chunk, size_t length,
                                         const char **out, size_t *out_length);

/** Ends the stream, gives its last record, if any, and readies the handle for a new stream. */
plainvalue_status plainvalue_stream_finish(plainvalue *pv, const char **out, size_t *out_length);

/** From now on the handle's stream calls note where each record that they give came from, so that a
 *  caller who refuses one can say which. */
void plainvalue_keep_places(plainvalue *pv);

/** Sets `place` to the `record`, `line`, `offset` and `length` that an entry would give for the record at
 *  `index`, from 0, among those of the last stream call. Gives 1, or 0 if no such place was kept. */
int32_t plainvalue_record_place(const plainvalue *pv, size_t index, int64_t place[4]);

/** Writes a rules file for documents like the sample, starting from the handle's rules, which stay
 *  as they are. If they state `records`, the sample is read as a whole stream of such records.
 *  Otherwise as plainvalue_normalize. */
plainvalue_status plainvalue_infer(plainvalue *pv, const char *json, size_t length,
                                   const char **out, size_t *out_length);

/** Why the last call failed, in one line that is safe to print; "" after a success. Its wording may
 *  change between versions. Never NULL, even when `pv` is. */
const char *plainvalue_error_message(plainvalue *pv);

/** The same as an object; "null" after a success. Never NULL; out of memory it has less detail.
 *
 *      {"status":"value","reason":"type","path":"/items/2/value","offset":84,"line":1,"column":85,
 *       "message":"/items/2/value: expected integer, found null","detail":"expected integer, found null"}
 *
 *  `detail` is the message without its place. A message that names a line or a record is given without
 *  them, but with its path, as `brief`.
 *  `path` is a JSON Pointer into the input, or into the rules for a rules error. `offset` counts
 *  bytes of the input's UTF-8 form from 0; `line` and `column` count from 1, columns in code points.
 *  An error in a stream or a batch also has `record`, from 0. An error that is about no place in the call's
 *  input, such as an argument or memory error, has none of these. */
const char *plainvalue_error_json(plainvalue *pv);

/** What the last call discarded or invented. Never NULL.
 *
 *      {"counts":{"dropped":1},
 *       "entries":[{"action":"dropped","path":"/items/2","offset":60,"length":29,"reason":"type",
 *                   "at":"/items/2/value","message":"expected integer, found null"}]}
 *
 *  `offset` and `length` span the input value. `counts` is complete; `entries` stops at
 *  limits.report. Every action but coerced, filled, omitted and respelled is a problem, and is listed;
 *  "report":"all" lists those four too. The entries of a stream or a batch also have `record` and
 *  `line`. After a document or a batch has failed, the report is empty. */
const char *plainvalue_report_json(plainvalue *pv);

/** How many problems the last call's report counts. 0 when `pv` is NULL. */
size_t plainvalue_problem_count(const plainvalue *pv);

/** For a binding in which a call costs more than cleaning a small document. */
typedef struct {
  int64_t problems;       /* as plainvalue_problem_count */
  int64_t wide_numbers;   /* 1 if the report has "wideNumbers":true, or else 0 */
  int64_t lines, records; /* how many the open stream is done with, dropped records too */
} plainvalue_counts;

/** From now on each call that has an `out` fills in `*counts`, until this function is given another or NULL. */
void plainvalue_keep_counts(plainvalue *pv, plainvalue_counts *counts);

/** The address of a count of all the bytes that the library has allocated in this process, freed or not.
 *  The handles made since it was last read hold no more together than it has grown by, which lets a pool
 *  bound its memory. It changes atomically, and the address never does. */
const uint64_t *plainvalue_allocation_counter(void);

/** One value in a read-only view of the last call's output, error or report. A view is made when it
 *  is first asked for, and lives as long as returned text does. Any number of threads may read it.
 *  NULL is the missing value, and every function takes it, so calls chain. */
typedef struct plainvalue_value plainvalue_value;

#define PLAINVALUE_MISSING 0
#define PLAINVALUE_NULL 1
#define PLAINVALUE_BOOL 2
#define PLAINVALUE_NUMBER 3
#define PLAINVALUE_STRING 4
#define PLAINVALUE_ARRAY 5
#define PLAINVALUE_OBJECT 6

/** The last call's output. For a stream's call it is an array of its records; for a batch, an array of
 *  its results, with null for an empty one. NULL after a document or a batch has failed. */
const plainvalue_value *plainvalue_output_value(plainvalue *pv);

/** What plainvalue_error_json and plainvalue_report_json give. These three functions also give NULL
 *  when out of memory, and when `pv` is NULL. */
const plainvalue_value *plainvalue_error_value(plainvalue *pv);
const plainvalue_value *plainvalue_report_value(plainvalue *pv);

/** One of the kinds above. */
int32_t plainvalue_kind(const plainvalue_value *v);

/** How many elements or members `v` has; 0 for any other kind. */
size_t plainvalue_count(const plainvalue_value *v);

/** An object's member, by its exact name. The time does not grow with the object. */
const plainvalue_value *plainvalue_member(const plainvalue_value *v, const char *name);

/** The value that a JSON Pointer such as "/items/2/price" leads to from `v`. */
const plainvalue_value *plainvalue_at(const plainvalue_value *v, const char *json_pointer);

/** The first element or member of `v`, and the one that follows `v` in its own container. */
const plainvalue_value *plainvalue_first(const plainvalue_value *v);
const plainvalue_value *plainvalue_next(const plainvalue_value *v);

/** A loop over the elements or members of `container`, which declares `item`. */
#define PLAINVALUE_EACH(item, container) \
  for (const plainvalue_value *item = plainvalue_first(container); item; item = plainvalue_next(item))

/** A member's name; and a string's text, unescaped, or a number's digits as written. Both end in a NUL,
 *  and hold another only where the JSON has U+0000. `length` may be NULL. A value that has no such
 *  text gives NULL and the length 0. */
const char *plainvalue_key(const plainvalue_value *v, size_t *length);
const char *plainvalue_text(const plainvalue_value *v, size_t *length);

/** Each gives 1 and sets `*out`, unless that is NULL; or gives 0 and leaves it alone.
 *  An integer is exact or refused: 1.0 and 1e3 are taken, 1.5 and 2^63 are not. A double is correctly
 *  rounded, and refused if it would be infinite or lose all to zero. */
int32_t plainvalue_get_bool(const plainvalue_value *v, int32_t *out);
int32_t plainvalue_get_int64(const plainvalue_value *v, int64_t *out);
int32_t plainvalue_get_double(const plainvalue_value *v, double *out);

/** The same for a string in RFC 3339 with a zone, as a struct timespec has it: seconds since 1970, and
 *  0 to 999999999 nanoseconds after them. Finer digits are cut off; a leap second is the one after it. */
int32_t plainvalue_get_time(const plainvalue_value *v, int64_t *seconds, int32_t *nanoseconds);

/** "ok", "syntax", "encoding", "limit", "key", "value", "rules", "argument", "memory", or "unknown"
 *  for any other number. Static text. */
const char *plainvalue_status_name(plainvalue_status status);

/** The library's version, such as "1.2.3". Static text. */
const char *plainvalue_version(void);

#ifdef __cplusplus
}
#endif

#endif
