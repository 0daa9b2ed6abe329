/* The allocator of a library whose malloc, calloc, realloc and free were renamed to watched_… by objcopy.
 * It counts the library's memory alone, and fails on request. One thread only. */
#ifndef ALLOCATOR_H
#define ALLOCATOR_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
  size_t requests; /* so far */
  size_t fail_at;  /* the request to refuse, from 1; 0 for none */
  bool keeps_failing;
  size_t refusals;
  size_t blocks, bytes, peak_bytes;
} Allocator;

extern Allocator allocator;

void *watched_malloc(size_t size);
void *watched_calloc(size_t count, size_t size);
void *watched_realloc(void *block, size_t size);
void watched_free(void *block);

#endif
