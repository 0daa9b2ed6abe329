#include "documents.h"

typedef struct {
  Random *random;
  Text *messy, *clean;
} Writer;

static void write_both(Writer writer, const char *text) {
  text_add(writer.messy, text);
  text_add(writer.clean, text);
}

static void write_space(Writer writer) {
  static const char *const spaces[] = {" ", "  ", "\t"};
  if (one_in(writer.random, 3))
    text_repeat(writer.messy, PICK(writer.random, spaces),
                one_in(writer.random, 8) ? random_below(writer.random, 40) : 1);
}

static void write_digits(Writer writer, size_t most) {
  for (size_t count = 1 + random_below(writer.random, most); count > 0; count--)
    write_both(writer, (char[]){(char)('0' + random_below(writer.random, 10)), 0});
}

static void write_number(Writer writer) {
  static const char *const starts[] = {"1", "2", "9", "-1", "-7"}, *const zeros[] = {"0", "-0"};
  static const char *const exponents[] = {"e", "E", "e+", "E-", "e-"};
  if (one_in(writer.random, 4)) {
    write_both(writer, PICK(writer.random, zeros));
  } else {
    write_both(writer, PICK(writer.random, starts));
    write_digits(writer, one_in(writer.random, 8) ? 40 : 6);
  }
  if (one_in(writer.random, 3)) write_both(writer, "."), write_digits(writer, 20);
  if (one_in(writer.random, 5)) write_both(writer, PICK(writer.random, exponents)), write_digits(writer, 3);
}

/* Plain runs of every length put each kind of character at every place in a vector. */
static void write_characters(Writer writer, size_t most) {
  static const struct {
    const char *clean, *other;
  } characters[] = {
      {"a", "\\u0061"},
      {"Z", "\\u005A"},
      {"_", "\\u005f"},
      {" ", "\\u0020"},
      {"/", "\\/"},
      {"]", "\\u005d"},
      {",", "\\u002c"},
      {"\\\"", "\\u0022"},
      {"\\\\", "\\u005c"},
      {"\\n", "\\u000A"},
      {"\\t", "\\u0009"},
      {"\\b", "\\u0008"},
      {"\\f", "\\u000c"},
      {"\\r", "\\u000d"},
      {"\\u001f", "\\u001F"},
      {"\\u0000", "\\u0000"},
      {"\x7F", "\\u007f"},
      {"\xC2\x80", "\\u0080"},
      {"é", "\\u00E9"},
      {"\xDF\xBF", "\\u07ff"},
      {"\xE0\xA0\x80", "\\u0800"},
      {"\xE2\x80\xA8", "\\u2028"},
      {"\xED\x9F\xBF", "\\ud7ff"},
      {"\xEF\xBF\xBF", "\\uffff"},
      {"😀", "\\ud83d\\uDE00"},
      {"\xF4\x8F\xBF\xBF", "\\udbff\\udfff"},
  };
  for (size_t count = random_below(writer.random, most + 1); count > 0; count--) {
    for (size_t run = one_in(writer.random, 4) ? random_below(writer.random, 70) : 0; run > 0; run--)
      write_both(writer, "x");
    size_t index = random_below(writer.random, sizeof characters / sizeof *characters);
    text_add(writer.clean, characters[index].clean);
    text_add(writer.messy, one_in(writer.random, 3) ? characters[index].other : characters[index].clean);
  }
}

/* The member's index at the end keeps an object's keys apart. */
static void write_key(Writer writer, size_t index) {
  static const char *const stems[] = {"user_id", "createdAt", "HTTPCode", "Unit Count", "_meta", "é-tat", ""};
  write_both(writer, "\"");
  write_both(writer, PICK(writer.random, stems));
  if (one_in(writer.random, 4)) write_characters(writer, 3);
  text_printf(writer.messy, "%zu\"", index);
  text_printf(writer.clean, "%zu\"", index);
  write_space(writer);
  write_both(writer, ":");
}

static void write_value(Writer writer, size_t depth) {
  static const char *const words[] = {"null",
                                      "true",
                                      "false",
                                      "\"2024-03-05 10:20:30.50+0300\"",
                                      "\" N/A \"",
                                      "\"Tue, 05 Mar 2024 10:20:30 GMT\"",
                                      "\"2024-10-27T02:30\"",
                                      "1709634030"};
  write_space(writer);
  size_t kind = depth == 0 && !one_in(writer.random, 8) ? 3 + random_below(writer.random, 2)
                                                        : random_below(writer.random, depth < 4 ? 5 : 3);
  if (kind == 0) {
    write_both(writer, PICK(writer.random, words));
  } else if (kind == 1) {
    write_number(writer);
  } else if (kind == 2) {
    write_both(writer, "\"");
    write_characters(writer, 6);
    write_both(writer, "\"");
  } else {
    bool is_object = kind == 3;
    write_both(writer, is_object ? "{" : "[");
    size_t count = random_below(writer.random, depth == 1 && one_in(writer.random, 20) ? 50 : 5);
    for (size_t i = 0; i < count; i++) {
      if (i > 0) write_both(writer, ",");
      write_space(writer);
      if (is_object) write_key(writer, i);
      write_value(writer, depth + 1);
    }
    write_space(writer);
    write_both(writer, is_object ? "}" : "]");
  }
  write_space(writer);
}

void generate_document(Random *random, Text *messy, Text *clean) {
  write_value((Writer){random, messy, clean}, 0);
}

void damage(Random *random, Text *text) {
  static const char *const pieces[] = {",",
                                       ":",
                                       "\"",
                                       "\\",
                                       "[",
                                       "]",
                                       "{",
                                       "}",
                                       "0",
                                       "-",
                                       ".",
                                       "e",
                                       "\n",
                                       "\r\n",
                                       "//",
                                       "/*",
                                       "*/",
                                       "NaN",
                                       "null",
                                       "\\u",
                                       "\\ud83d",
                                       "\\ude00",
                                       "\xC3",
                                       "\xED\xA0\x80",
                                       "\xF4\x90\x80\x80",
                                       "\xC0\x80",
                                       "\"a\":1,\"a\":2,",
                                       "\"a_b\":1,\"aB\":2,"};
  for (size_t count = 1 + random_below(random, 2); count > 0; count--) {
    size_t offset = random_below(random, text->length + 1), rest = text->length - offset;
    size_t span = random_below(random, (rest < 12 ? rest : 12) + 1);
    char byte = (char)random_below(random, 256);
    switch (random_below(random, 6)) {
      case 0: text_splice(text, offset, one_in(random, 4) ? rest : span, literal("")); break;
      case 1: text_splice(text, offset, 0, borrow(text->bytes + offset, span)); break;
      case 2: text_splice(text, offset, rest > 0, borrow(&byte, 1)); break;
      default: text_splice(text, offset, 0, literal(PICK(random, pieces)));
    }
  }
}
