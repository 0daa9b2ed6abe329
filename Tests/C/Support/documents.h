/* Seeded documents, and damage to them. */
#ifndef DOCUMENTS_H
#define DOCUMENTS_H

#include "text.h"

/* Appends one value on one line, twice: to `messy` with any spacing and any escapes, and to `clean` as
 * the default rules must write it. No object repeats a key. */
void generate_document(Random *random, Text *messy, Text *clean);

/* Cuts, repeats, overwrites or inserts a few bytes. */
void damage(Random *random, Text *text);

#endif
