/* For the examples: the whole of a file, to be freed. It ends the program if that cannot be read. */
#include <stdio.h>
#include <stdlib.h>

static inline char *read_file(const char *path, size_t *length) {
  FILE *file = fopen(path, "rb");
  long size = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
  char *text = size >= 0 && fseek(file, 0, SEEK_SET) == 0 ? malloc((size_t)size + 1) : NULL;
  if (!text || fread(text, 1, (size_t)size, file) != (size_t)size) {
    perror(path);
    exit(2);
  }
  fclose(file);
  *length = (size_t)size;
  return text;
}
