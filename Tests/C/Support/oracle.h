/* jansson as a second opinion on what is JSON and on what it means. */
#ifndef ORACLE_H
#define ORACLE_H

#include <jansson.h>

#include "text.h"

/* Where the two differ on purpose. In the first four jansson refuses what we read; the obstacle is
 * then taken out of its copy, so that it still judges the rest of the document. */
typedef enum {
  HUGE_NUMBER = 1,      /* past int64 or a double: we keep a number's text */
  NUL_IN_KEY = 2,       /* "\u0000" in a key is JSON, but jansson's parser refuses it */
  BYTE_ORDER_MARK = 4,  /* RFC 8259 lets a reader skip it, and Windows tools write it */
  WIDE_ENCODING = 8,    /* UTF-16 and UTF-32; iconv converts them for jansson */
  VERY_DEEP = 16,       /* jansson recurses, and stops at 2,048 levels */
  NUL_AFTER_TOKEN = 32, /* jansson overlooks a raw NUL after a number or literal; that is not JSON */
} Difference;

/* Checks that we give jansson's verdict and value, in its member order, as text and through the view.
 * Returns the differences met. */
unsigned check_against_jansson(Text document);

/* Whether jansson takes this as UTF-8 JSON, or gives up on its depth. */
bool is_json(Text text);

/* The value, or NULL. */
json_t *parse(Text text);

/* The value as compact JSON; free it. */
Text dump(const json_t *value);

/* A string member, or "". */
const char *string_at(const json_t *object, const char *key);

#endif
