#include "rules.h"

#include <err.h>
#include <string.h>

#include "oracle.h"

enum { DEEPEST_SCHEMA = 3, DEEPEST_VALUE = 6, LONGEST_INPUT = 3000 };

const json_t *vocabulary(void) {
  static json_t *parts;
  json_error_t error;
  if (!parts && !(parts = json_load_file("Tests/C/Support/vocabulary.json", 0, &error)))
    errx(2, "%s", error.text);
  return parts;
}

static json_t *any_of(Random *random, const json_t *array) {
  return json_array_size(array) > 0 ? json_array_get(array, random_below(random, json_array_size(array)))
                                    : NULL;
}

static json_t *any_part(Random *random, const char *kind) {
  return any_of(random, json_object_get(vocabulary(), kind));
}

static const char *any_text(Random *random, const char *kind) {
  return json_string_value(any_part(random, kind));
}

/* NULL if it is no object, or empty. */
static const char *any_key_of(Random *random, json_t *object) {
  void *member = json_object_iter(object);
  for (size_t skipped = member ? random_below(random, json_object_size(object)) : 0; skipped > 0; skipped--)
    member = json_object_iter_next(object, member);
  return json_object_iter_key(member);
}

static json_t *generate_schema(Random *random, int depth);

static json_t *fill_in(Random *random, json_t *pattern, int depth) {
  const char *string = json_string_value(pattern), *key;
  json_t *filled, *child;
  size_t index;
  if (string && !strcmp(string, "<schema>")) return generate_schema(random, depth + 1);
  if (string && !strcmp(string, "<key>")) return json_copy(any_part(random, "keys"));
  if (string && !strcmp(string, "<value>")) {
    filled = parse(literal(any_text(random, "values")));
    return filled ? filled : json_null();
  }
  if (json_is_array(pattern)) {
    filled = json_array();
    json_array_foreach(pattern, index, child) json_array_append_new(filled, fill_in(random, child, depth));
    return filled;
  }
  if (!json_is_object(pattern)) return json_copy(pattern);
  filled = json_object();
  json_object_foreach(pattern, key, child) {
    const char *name = strcmp(key, "<key>") ? key : any_text(random, "keys");
    json_object_set_new(filled, name, fill_in(random, child, depth));
  }
  return filled;
}

static void add_part(Random *random, const char *kind, json_t *object, int depth) {
  json_object_update_new(object, fill_in(random, any_part(random, kind), depth));
}

static json_t *generate_schema(Random *random, int depth) {
  if (depth > 0 && one_in(random, 25)) return json_boolean(one_in(random, 2));
  json_t *schema = json_object();
  if (depth > DEEPEST_SCHEMA) return schema;
  do add_part(random, "keywords", schema, depth);
  while (one_in(random, 2));
  return schema;
}

void vary_rules(Random *random, json_t *rules) {
  const char *key = any_key_of(random, rules);
  if (key && strcmp(key, "schema") && one_in(random, 4))
    json_object_del(rules, key);
  else
    add_part(random, "rules", rules, 0);
}

static json_t *any_subschema(Random *random, json_t *schema) {
  const char *key = any_key_of(random, schema);
  json_t *child = key ? json_object_get(schema, key) : NULL;
  if (!key || one_in(random, 4)) return schema;
  if (!strcmp(key, "properties") || !strcmp(key, "patternProperties") || !strcmp(key, "$defs")) {
    const char *name = any_key_of(random, child);
    child = name ? json_object_get(child, name) : NULL;
  } else if (strstr(key, "Of") || !strcmp(key, "prefixItems")) {
    child = any_of(random, child);
  } else if (strcmp(key, "items") && strcmp(key, "additionalProperties")) {
    return schema;
  }
  return json_is_object(child) ? any_subschema(random, child) : schema;
}

void vary_schema(Random *random, json_t *rules) {
  json_t *schema = json_object_get(rules, "schema");
  if (json_is_object(schema)) {
    json_t *place = any_subschema(random, schema);
    const char *key = any_key_of(random, place);
    if (key && one_in(random, 4))
      json_object_del(place, key);
    else
      add_part(random, "keywords", place, 1);
  } else {
    json_object_set_new(rules, "schema", schema = generate_schema(random, 0));
  }
  Text text = dump(schema);
  if (text_contains(text, "#/$defs/shared") && !json_object_get(schema, "$defs"))
    json_object_set_new(schema, "$defs", json_pack("{so}", "shared", generate_schema(random, 2)));
  if (text_contains(text, "other.json") && !json_object_get(rules, "documents"))
    json_object_set_new(rules, "documents", json_pack("{so}", "other.json", generate_schema(random, 3)));
  text_free(&text);
}

typedef struct {
  Random *random;
  const json_t *top;
  Text *text;
} Writer;

static void write_dumped(Writer writer, const json_t *value) {
  Text text = dump(value);
  text_append(writer.text, text);
  text_free(&text);
}

static void write_value(Writer writer, const json_t *schema, int depth);

static void write_member(Writer writer, const char *key, const json_t *schema, int depth) {
  if (writer.text->bytes[writer.text->length - 1] != '{') text_add(writer.text, ",");
  json_t *name = json_string(key);
  write_dumped(writer, name);
  json_decref(name);
  text_add(writer.text, ":");
  write_value(writer, schema, depth + 1);
}

static void write_object(Writer writer, const json_t *schema, int depth) {
  static const char *const numbered[] = {"tag1", "Tag_2", "item1_price", "tag010", "item2_price"};
  const char *key;
  json_t *property;
  text_add(writer.text, "{");
  json_object_foreach(json_object_get(schema, "properties"), key, property) {
    if (json_object_get(property, "x-collect"))
      while (!one_in(writer.random, 4))
        write_member(writer, PICK(writer.random, numbered), json_object_get(property, "items"), depth + 2);
    else if (!one_in(writer.random, 6))
      write_member(writer, one_in(writer.random, 6) ? any_text(writer.random, "keys") : key, property, depth);
  }
  while (!one_in(writer.random, 2))
    write_member(writer, any_text(writer.random, "keys"), json_object_get(schema, "additionalProperties"),
                 depth + 1);
  text_add(writer.text, "}");
}

static void write_array(Writer writer, const json_t *schema, int depth) {
  text_add(writer.text, "[");
  for (size_t i = 0, count = random_below(writer.random, 5); i < count; i++) {
    const json_t *item = json_array_get(json_object_get(schema, "prefixItems"), i);
    if (i > 0) text_add(writer.text, ", ");
    write_value(writer, item ? item : json_object_get(schema, "items"), depth + 1);
  }
  text_add(writer.text, "]");
}

static void write_pairs(Writer writer, const json_t *schema, int depth) {
  text_add(writer.text, "[");
  for (size_t i = 0, count = random_below(writer.random, 4); i < count; i++) {
    text_add(writer.text, i > 0 ? ",{\"a\":" : "{\"a\":");
    write_dumped(writer, any_part(writer.random, "keys"));
    write_member(writer, "b", json_object_get(schema, "additionalProperties"), depth + 1);
    text_add(writer.text, "}");
  }
  text_add(writer.text, "]");
}

/* Rows under a header, or an object of columns. One in a few is of another length than the rest. */
static void write_table(Writer writer, const json_t *schema, int depth) {
  bool has_header = !strcmp(string_at(schema, "x-table"), "header");
  size_t lists = random_below(writer.random, 4), length = random_below(writer.random, 4);
  text_add(writer.text, has_header ? "[" : "{");
  for (size_t list = 0; list < lists; list++) {
    if (list > 0) text_add(writer.text, ",");
    if (!has_header) write_dumped(writer, any_part(writer.random, "keys"));
    text_add(writer.text, has_header ? "[" : ":[");
    for (size_t i = 0, count = length + one_in(writer.random, 8); i < count; i++) {
      if (i > 0) text_add(writer.text, ",");
      if (has_header && list == 0)
        write_dumped(writer, any_part(writer.random, "keys"));
      else
        write_value(writer, NULL, depth + 2);
    }
    text_add(writer.text, "]");
  }
  text_add(writer.text, has_header ? "]" : "}");
}

/* The branch or target that a value should follow, if any. */
static const json_t *delegate(Writer writer, const json_t *schema) {
  static const char *const combiners[] = {"anyOf", "oneOf", "allOf"};
  const char *reference = string_at(schema, "$ref");
  if (!strcmp(reference, "#")) return writer.top;
  if (!strncmp(reference, "#/$defs/", 8))
    return json_object_get(json_object_get(writer.top, "$defs"), reference + 8);
  for (size_t i = 0; i < 3; i++)
    if (json_object_get(schema, combiners[i]))
      return any_of(writer.random, json_object_get(schema, combiners[i]));
  return NULL;
}

static void write_value(Writer writer, const json_t *schema, int depth) {
  Random *random = writer.random;
  const json_t *other = delegate(writer, schema), *constant = json_object_get(schema, "const");
  const char *type = string_at(schema, "type");
  bool nests = depth < DEEPEST_VALUE && writer.text->length < LONGEST_INPUT && !one_in(random, 10);
  bool is_free = json_object_size(schema) == 0 && (depth == 0 || one_in(random, 3));
  if (!constant) constant = any_of(random, json_object_get(schema, "enum"));
  if (nests && constant)
    write_dumped(writer, constant);
  else if (nests && other && !one_in(random, 4))
    write_value(writer, other, depth + 1);
  else if (nests && json_object_get(schema, "x-pairs"))
    write_pairs(writer, schema, depth);
  else if (nests && json_object_get(schema, "x-table"))
    write_table(writer, schema, depth);
  else if (nests && json_object_get(schema, "x-columns"))
    write_array(writer, schema, depth);
  else if (nests &&
           (json_object_get(schema, "x-rows") || json_object_get(schema, "x-unwrap") ||
            json_object_get(schema, "properties") || json_object_get(schema, "additionalProperties") ||
            json_object_get(schema, "patternProperties") || !strcmp(type, "object") ||
            (is_free && one_in(random, 2))))
    write_object(writer, schema, depth);
  else if (nests && !json_object_get(schema, "x-split") &&
           (json_object_get(schema, "items") || json_object_get(schema, "prefixItems") ||
            json_object_get(schema, "uniqueItems") || !strcmp(type, "array") || is_free))
    write_array(writer, schema, depth);
  else
    text_add(writer.text, any_text(random, one_in(random, 60) ? "broken" : "values"));
}

static void write_at_root(Writer writer, const char *root, size_t elements) {
  if (!strncmp(root, "/a", 2) || !strncmp(root, "/0", 2)) {
    text_add(writer.text, root[1] == 'a' ? "{\"b\":[{}],\"a\":" : "[");
    write_at_root(writer, root + 2, elements);
    text_add(writer.text, root[1] == 'a' ? ",\"c\":\"]\"}" : ",{}]");
  } else if (elements == 0 && strcmp(root, "/*")) {
    write_value(writer, writer.top, 0);
  } else {
    for (size_t i = 0; i < (elements > 0 ? elements : 2); i++) {
      text_add(writer.text, i == 0 ? "[" : ",\n ");
      write_value(writer, writer.top, 0);
    }
    text_add(writer.text, "]");
  }
}

void generate_input(Random *random, const json_t *rules, Mode mode, Text *input) {
  static const char *const line_ends[] = {"\n", "\n", "\r\n", "\n \n"};
  Writer writer = {random, json_object_get(rules, "schema"), input};
  const char *root = string_at(rules, "root"), *records = string_at(rules, "records");
  size_t count = 1 + random_below(random, 4);
  if (mode == NORMALIZE || (mode == INFER && !*records)) {
    write_at_root(writer, root, 0);
  } else if (!strcmp(records, "array")) {
    write_at_root(writer, root, count);
  } else {
    bool is_event = !strcmp(records, "sse");
    while (count-- > 0) {
      if (is_event) text_add(input, "data: ");
      write_at_root(writer, root, 0);
      if (is_event) text_add(input, "\n");
      if (count > 0 || one_in(random, 2)) text_add(input, PICK(random, line_ends));
    }
  }
}

Job generate_job(Random *random, Mode mode) {
  Job job = {.mode = mode};
  json_t *rules = json_object();
  for (size_t count = random_below(random, 7); count > 0; count--) vary_rules(random, rules);
  if (mode != INFER)
    for (size_t count = random_below(random, 4); count > 0; count--) vary_schema(random, rules);
  job.rules = dump(rules);
  generate_input(random, rules, mode, &job.input);
  json_decref(rules);
  return job;
}
