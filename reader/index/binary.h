// An input, and the source positions in it.
#ifndef READER_INDEX_BINARY_H
#define READER_INDEX_BINARY_H

#include "util/lines.h"

typedef struct Binary {
  const void *bytes;
  size_t size;
  // Filled by read_module, as far as it gets.
  const uint32_t *words; // in the host's byte order
  uint32_t word_count;
  uint32_t first_word; // what Context.word says at its start
} Binary;

// Where an instruction stands. Strings are empty if the module does not say.
typedef struct Location {
  uint32_t line, column;
  char file[1024], function[256], variable[256];
} Location;

// Neither allocates nor fails, whatever the module holds.
void locate_instruction(const Binary *binary, uint32_t word,
                        Location *location);

void list_lines(Context *context, const Binary *binaries, uint32_t count,
                SourceLines *lines);

#endif
