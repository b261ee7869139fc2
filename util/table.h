// A hash table from bytes to a pointer. It cannot be iterated, so no address
// can influence the output.
#ifndef UTIL_TABLE_H
#define UTIL_TABLE_H

#include "util/context.h"

typedef struct Table {
  uint32_t *hashes; // 0 where it is free, so a search seldom leaves this array
  struct TableEntry **entries;
  uint32_t count, capacity;
} Table;

// The value's place, NULL in a new entry. It never moves. The key is copied.
void **table_slot(Context *context, Table *table, const void *key, size_t size);

#endif
