#include "allocator.h"

#include <malloc.h>
#include <stdlib.h>
#include <string.h>

#include "job.h"

Allocator allocator;

static bool refuses(void) {
  allocator.requests++;
  if (allocator.fail_at == 0 || allocator.requests < allocator.fail_at) return false;
  if (allocator.requests > allocator.fail_at && !allocator.keeps_failing) return false;
  allocator.refusals++;
  if (reading_details) details_may_be_missing = true;
  return true;
}

void *watched_realloc(void *block, size_t size) {
  if (refuses()) return NULL;
  size_t before = malloc_usable_size(block);
  bool is_new = block == NULL;
  void *moved = realloc(block, size > 0 ? size : 1);
  if (!moved) return NULL;
  allocator.blocks += is_new;
  allocator.bytes += malloc_usable_size(moved) - before;
  if (allocator.bytes > allocator.peak_bytes) allocator.peak_bytes = allocator.bytes;
  return moved;
}

void *watched_malloc(size_t size) { return watched_realloc(NULL, size); }

void *watched_calloc(size_t count, size_t size) {
  void *block = watched_malloc(count * size);
  return block ? memset(block, 0, count * size) : NULL;
}

void watched_free(void *block) {
  if (!block) return;
  allocator.blocks--;
  allocator.bytes -= malloc_usable_size(block);
  free(block);
}
