#include "text.h"

#include <err.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

Text borrow(const void *bytes, size_t length) { return (Text){(char *)bytes, length, 0}; }

Text literal(const char *string) { return borrow(string, strlen(string)); }

void text_append(Text *text, Text more) {
  if (text->length + more.length >= text->capacity) {
    text->capacity = 2 * text->length + more.length + 16;
    text->bytes = realloc(text->bytes, text->capacity);
    if (!text->bytes) err(2, "realloc");
  }
  if (more.length > 0) memcpy(text->bytes + text->length, more.bytes, more.length);
  text->length += more.length;
  text->bytes[text->length] = 0;
}

void text_add(Text *text, const char *string) { text_append(text, literal(string)); }

void text_repeat(Text *text, const char *string, size_t times) {
  while (times-- > 0) text_add(text, string);
}

void text_printf(Text *text, const char *format, ...) {
  char *formatted;
  va_list arguments;
  va_start(arguments, format);
  int length = vasprintf(&formatted, format, arguments);
  va_end(arguments);
  if (length < 0) err(2, "vasprintf");
  text_append(text, borrow(formatted, (size_t)length));
  free(formatted);
}

void text_splice(Text *text, size_t offset, size_t removed, Text inserted) {
  Text result = {0};
  text_append(&result, borrow(text->bytes, offset));
  text_append(&result, inserted);
  text_append(&result, borrow(text->bytes + offset + removed, text->length - offset - removed));
  text_free(text);
  *text = result;
}

void text_free(Text *text) {
  if (text->capacity > 0) free(text->bytes);
  *text = (Text){0};
}

bool text_starts_with(Text text, Text start) {
  return start.length == 0 || (start.length <= text.length && !memcmp(text.bytes, start.bytes, start.length));
}

bool text_equal(Text left, Text right) {
  return left.length == right.length && text_starts_with(left, right);
}

bool text_contains(Text text, const char *string) {
  return text.length > 0 && memmem(text.bytes, text.length, string, strlen(string));
}

bool text_has_nul(Text text) { return text.length > 0 && memchr(text.bytes, 0, text.length); }

Text take_line(Text *rest) {
  const char *end = rest->length > 0 ? memchr(rest->bytes, '\n', rest->length) : NULL;
  Text line = borrow(rest->bytes, end ? (size_t)(end - rest->bytes) : rest->length);
  *rest = end ? borrow(end + 1, rest->length - line.length - 1) : literal("");
  return line;
}

Text read_file(const char *path) {
  FILE *file = fopen(path, "rb");
  if (!file) err(2, "%s", path);
  Text content = {0};
  char block[4096];
  size_t length;
  do {
    length = fread(block, 1, sizeof block, file);
    text_append(&content, borrow(block, length));
  } while (length > 0);
  fclose(file);
  return content;
}

void write_file(const char *path, Text content) {
  FILE *file = fopen(path, "wb");
  if (!file) err(2, "%s", path);
  if (content.length > 0 && fwrite(content.bytes, content.length, 1, file) != 1) err(2, "%s", path);
  if (fclose(file) != 0) err(2, "%s", path);
}

glob_t find_files(const char *pattern) {
  glob_t found;
  if (glob(pattern, 0, NULL, &found) != 0) errx(2, "no file matches %s", pattern);
  return found;
}

size_t random_below(Random *random, size_t bound) {
  random->state = random->state * 6364136223846793005u + 1442695040888963407u;
  uint64_t mixed = (random->state ^ random->state >> 32) * 0x9E3779B97F4A7C15u;
  return (size_t)((mixed >> 32) % bound);
}

bool one_in(Random *random, size_t odds) { return random_below(random, odds) == 0; }
