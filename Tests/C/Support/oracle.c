#include "oracle.h"

#include <err.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>

#include "check.h"
#include "job.h"

enum { READ_FLAGS = JSON_DECODE_ANY | JSON_ALLOW_NUL };

json_t *parse(Text text) { return text.bytes ? json_loadb(text.bytes, text.length, READ_FLAGS, NULL) : NULL; }

static int append_dumped(const char *bytes, size_t length, void *text) {
  text_append(text, borrow(bytes, length));
  return 0;
}

Text dump(const json_t *value) {
  Text text = {0};
  json_dump_callback(value, append_dumped, &text, JSON_ENCODE_ANY | JSON_COMPACT);
  return text;
}

const char *string_at(const json_t *object, const char *key) {
  const char *string = json_string_value(json_object_get(object, key));
  return string ? string : "";
}

static void zero_number_before(Text text, size_t end) {
  size_t start = end;
  while (start > 0 && memchr("0123456789+-.eE", text.bytes[start - 1], 15)) start--;
  memset(text.bytes + start, ' ', end - start);
  text.bytes[start] = '0';
}

static bool is_escaped(Text text, size_t offset) {
  size_t backslashes = 0;
  while (backslashes < offset && text.bytes[offset - backslashes - 1] == '\\') backslashes++;
  return backslashes % 2 == 1;
}

/* Puts a private-use character in place of each NUL in the key that ends at `end`. */
static void rename_key_before(Text text, size_t end) {
  for (size_t at = end - 2; text.bytes[at] != '"' || is_escaped(text, at); at--)
    if (!strncmp(text.bytes + at, "u0000", 5) && is_escaped(text, at)) memcpy(text.bytes + at, "ue7a3", 5);
}

static json_t *parse_past_obstacles(Text original, unsigned *differences) {
  Text text = {0};
  text_append(&text, original);
  json_t *value;
  json_error_t error;
  while (!(value = json_loadb(text.bytes, text.length, READ_FLAGS, &error))) {
    enum json_error_code code = json_error_code(&error);
    if (code == json_error_numeric_overflow) {
      *differences |= HUGE_NUMBER;
      zero_number_before(text, (size_t)error.position);
    } else if (code == json_error_null_byte_in_key) {
      *differences |= NUL_IN_KEY;
      rename_key_before(text, (size_t)error.position);
    } else {
      if (code == json_error_stack_overflow) *differences |= VERY_DEEP;
      break;
    }
  }
  text_free(&text);
  return value;
}

bool is_json(Text text) {
  unsigned differences = 0;
  json_t *value = parse_past_obstacles(text, &differences);
  bool accepted = value != NULL;
  json_decref(value);
  return !text_has_nul(text) && (accepted || differences & VERY_DEEP);
}

/* Compares what jansson prints for each, because json_equal overlooks the order of members. */
static bool means_the_same(Text input, Text output, unsigned *differences) {
  if (text_starts_with(input, literal("\xEF\xBB\xBF"))) {
    *differences |= BYTE_ORDER_MARK;
    input = borrow(input.bytes + 3, input.length - 3);
  }
  if (text_has_nul(input) || text_has_nul(output)) return false;
  json_t *theirs = parse_past_obstacles(input, differences),
         *ours = parse_past_obstacles(output, differences);
  Text their_text = dump(theirs), our_text = dump(ours);
  bool same = theirs ? text_equal(their_text, our_text) : (*differences & VERY_DEEP) != 0;
  text_free(&their_text);
  text_free(&our_text);
  json_decref(theirs);
  json_decref(ours);
  return same;
}

static bool means_the_same_when_converted(Text input, Text output, unsigned *differences) {
  static const char *const encodings[] = {"UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"};
  bool same = false;
  char *converted = malloc(2 * input.length + 1);
  for (size_t i = 0; i < COUNT(encodings) && !same; i++) {
    iconv_t converter = iconv_open("UTF-8", encodings[i]);
    if (converter == (iconv_t)-1) err(2, "iconv_open %s", encodings[i]);
    char *from = input.bytes, *to = converted;
    size_t unread = input.length, room = 2 * input.length;
    same = iconv(converter, &from, &unread, &to, &room) == 0 &&
           means_the_same(borrow(converted, (size_t)(to - converted)), output, differences);
    iconv_close(converter);
  }
  free(converted);
  if (same) *differences |= WIDE_ENCODING;
  return same;
}

static bool is_same_number(const plainvalue_value *ours, const json_t *theirs) {
  int64_t whole;
  double real, expected = json_number_value(theirs);
  if (json_is_integer(theirs) && !(plainvalue_get_int64(ours, &whole) && whole == json_integer_value(theirs)))
    return false;
  /* jansson takes a number that is too small for a double as zero, where the view refuses it. */
  if (plainvalue_get_double(ours, &real)) return real == expected;
  return expected == 0 && strpbrk(plainvalue_text(ours, NULL), "123456789");
}

static bool is_same_value(const plainvalue_value *ours, json_t *theirs) {
  size_t length, index = 0;
  int32_t truth;
  const char *text = plainvalue_text(ours, &length);
  void *member = json_object_iter(theirs);
  switch (plainvalue_kind(ours)) {
    case PLAINVALUE_NULL: return json_is_null(theirs);
    case PLAINVALUE_BOOL:
      return json_is_boolean(theirs) && plainvalue_get_bool(ours, &truth) && truth == json_is_true(theirs);
    case PLAINVALUE_NUMBER: return json_is_number(theirs) && is_same_number(ours, theirs);
    case PLAINVALUE_STRING:
      return json_is_string(theirs) &&
             text_equal(borrow(text, length), borrow(json_string_value(theirs), json_string_length(theirs)));
    case PLAINVALUE_ARRAY:
      PLAINVALUE_EACH(element, ours)
        if (!is_same_value(element, json_array_get(theirs, index++))) return false;
      return json_is_array(theirs) && index == json_array_size(theirs);
    case PLAINVALUE_OBJECT:
      PLAINVALUE_EACH(child, ours) {
        if (!member || strcmp(plainvalue_key(child, NULL), json_object_iter_key(member)) ||
            !is_same_value(child, json_object_iter_value(member)))
          return false;
        member = json_object_iter_next(theirs, member);
      }
      return json_is_object(theirs) && !member;
    default: return false;
  }
}

unsigned check_against_jansson(Text document) {
  unsigned differences = 0;
  plainvalue *pv = plainvalue_new();
  Outcome ours = run_job_on(pv, (Job){.rules = literal("{\"limits\":{\"depth\":2048}}"), .input = document});
  json_t *theirs = parse(document);
  if (ours.status == PLAINVALUE_OK) {
    if (!theirs) theirs = parse(ours.output);
    CHECK(!theirs || is_same_value(plainvalue_output_value(pv), theirs), "jansson sees other values in %.*s",
          SHOWN(document));
    CHECK(means_the_same(document, ours.output, &differences) ||
              means_the_same_when_converted(document, ours.output, &differences),
          "jansson does not read %.*s as %.*s", SHOWN(document), SHOWN(ours.output));
  } else {
    if (theirs && CHECK(text_has_nul(document), "jansson reads %.*s, but we say %s", SHOWN(document),
                        string_at(ours.error, "message")))
      differences |= NUL_AFTER_TOKEN;
  }
  json_decref(theirs);
  outcome_free(&ours);
  plainvalue_free(pv);
  return differences;
}
