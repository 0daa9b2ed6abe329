/* Growable bytes, files and seeded random numbers. */
#ifndef TEXT_H
#define TEXT_H

#include <glob.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Start from {0}. With a capacity of 0 the bytes are borrowed; owned bytes are followed by a NUL. */
typedef struct {
  char *bytes;
  size_t length, capacity;
} Text;

/* The arguments for "%.*s" that show the start of a text. */
#define SHOWN(text) (int)((text).length < 600 ? (text).length : 600), (text).bytes ? (text).bytes : ""

Text borrow(const void *bytes, size_t length);
Text literal(const char *string);
void text_append(Text *text, Text more);
void text_add(Text *text, const char *string);
void text_repeat(Text *text, const char *string, size_t times);
__attribute__((format(printf, 2, 3))) void text_printf(Text *text, const char *format, ...);
void text_splice(Text *text, size_t offset, size_t removed, Text inserted);
void text_free(Text *text);

bool text_equal(Text left, Text right);
bool text_starts_with(Text text, Text start);
bool text_contains(Text text, const char *string);
bool text_has_nul(Text text);

/* Takes what stands before the next line feed off the front of `rest`, and that line feed. */
Text take_line(Text *rest);

/* These end the process when the file cannot be used, or when nothing matches. */
Text read_file(const char *path);
void write_file(const char *path, Text content);
glob_t find_files(const char *pattern);

typedef struct {
  uint64_t state;
} Random;

size_t random_below(Random *random, size_t bound);
bool one_in(Random *random, size_t odds);
#define PICK(random, array) (array)[random_below(random, sizeof(array) / sizeof *(array))]

#endif
