#include "view.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "check.h"

/* Takes `token` off the front of the JSON, and any white space before it. */
static bool take(Text *json, Text token) {
  while (json->length > 0 && isspace((unsigned char)*json->bytes)) json->bytes++, json->length--;
  if (!text_starts_with(*json, token)) return false;
  *json = borrow(json->bytes + token.length, json->length - token.length);
  return true;
}

/* We write a string in one way only, that of RFC 8785. */
static bool take_string(Text *json, const char *text, size_t length) {
  static const char escaped[] = "\"\\\b\f\n\r\t", letters[] = "\"\\bfnrt";
  if (!text || text[length] != 0 || !take(json, literal("\""))) return false;
  for (size_t i = 0; i < length; i++) {
    char spelling[8] = {text[i]};
    const char *letter = memchr(escaped, text[i], sizeof escaped - 1);
    size_t size = 1;
    if (letter)
      size = (size_t)snprintf(spelling, sizeof spelling, "\\%c", letters[letter - escaped]);
    else if ((unsigned char)text[i] < 0x20)
      size = (size_t)snprintf(spelling, sizeof spelling, "\\u%04x", text[i]);
    if (!text_starts_with(*json, borrow(spelling, size))) return false;
    *json = borrow(json->bytes + size, json->length - size);
  }
  return text_starts_with(*json, literal("\"")) && take(json, literal("\""));
}

/* Takes a scalar, or the bracket that opens a container. */
static bool take_start(Text *json, const plainvalue_value *value) {
  size_t length;
  int32_t truth, kind = plainvalue_kind(value);
  const char *text = plainvalue_text(value, &length);
  if (kind == PLAINVALUE_STRING) return take_string(json, text, length);
  if (kind == PLAINVALUE_NUMBER) return text && strlen(text) == length && take(json, literal(text));
  if (text || length > 0) return false;
  if (plainvalue_get_bool(value, &truth)) return take(json, literal(truth ? "true" : "false"));
  return take(json, literal(kind == PLAINVALUE_ARRAY ? "[" : kind == PLAINVALUE_OBJECT ? "{" : "null"));
}

static bool finds_its_children(const plainvalue_value *parent) {
  size_t count = 0, length;
  for (const plainvalue_value *child = plainvalue_first(parent); child; child = plainvalue_next(child), count++) {
    const char *key = plainvalue_key(child, &length);
    if ((key != NULL) != (plainvalue_kind(parent) == PLAINVALUE_OBJECT)) return false;
    if (key && strlen(key) == length && plainvalue_member(parent, key) != child) return false;
  }
  char last[32] = "";
  if (count > 0 && plainvalue_kind(parent) == PLAINVALUE_ARRAY) snprintf(last, sizeof last, "/%zu", count - 1);
  const plainvalue_value *found = plainvalue_at(parent, last);
  return count == plainvalue_count(parent) && (*last ? found && !plainvalue_next(found) : found == parent);
}

/* The open containers are kept on the heap, since some tests are deep and have a small stack. */
static bool take_value(Text *json, const plainvalue_value *value) {
  Text open = {0};
  bool holds = true;
  while (holds) {
    size_t length;
    const char *key = plainvalue_key(value, &length);
    if (key) holds = take_string(json, key, length) && take(json, literal(":"));
    holds = holds && value && take_start(json, value) && finds_its_children(value);
    if (plainvalue_first(value)) {
      text_append(&open, borrow(&value, sizeof value));
      value = plainvalue_first(value);
      continue;
    }
    while (true) {
      int32_t kind = plainvalue_kind(value);
      if (kind >= PLAINVALUE_ARRAY) holds = holds && take(json, literal(kind == PLAINVALUE_ARRAY ? "]" : "}"));
      if (open.length == 0 || plainvalue_next(value)) break;
      open.length -= sizeof value;
      memcpy(&value, open.bytes + open.length, sizeof value);
    }
    if (open.length == 0) break;
    holds = holds && take(json, literal(","));
    value = plainvalue_next(value);
  }
  text_free(&open);
  return holds;
}

static void check_document(const plainvalue_value *value, Text json) {
  CHECK(take_value(&json, value) && take(&json, literal("")) && json.length == 0,
        "the view differs from its JSON at <%.*s>", SHOWN(json));
}

void check_view(const plainvalue_value *root, Text json, bool as_lines) {
  CHECK(!plainvalue_next(root) && !plainvalue_key(root, NULL), "the root has a sibling or a name");
  if (!as_lines) {
    check_document(root, json);
    return;
  }
  CHECK(plainvalue_kind(root) == PLAINVALUE_ARRAY && finds_its_children(root), "no array of records");
  for (const plainvalue_value *record = plainvalue_first(root); record; record = plainvalue_next(record)) {
    if (!CHECK(json.length > 0, "the view has too many records")) return;
    Text line = take_line(&json);
    check_document(record, line.length > 0 ? line : literal("null"));
  }
  CHECK(json.length == 0, "the view lacks the records <%.*s>", SHOWN(json));
}
