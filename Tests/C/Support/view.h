/* What must hold of any view. job.c checks it after every call, so that each test of a call tests its views. */
#ifndef VIEW_H
#define VIEW_H

#include "plainvalue.h"
#include "text.h"

/* Checks that the value is this JSON, which we wrote, and that each child is counted and found by its name.
 * With `as_lines` it is an array, and the JSON has a line for each element, which is empty for a null. */
void check_view(const plainvalue_value *root, Text json, bool as_lines);

#endif
