#include "util/table.h"

typedef struct TableEntry {
  void *value;
  uint32_t hash, size;
  char key[];
} TableEntry;

static uint32_t hash_bytes(const unsigned char *bytes, size_t size) {
  const uint64_t odd = 0x9e3779b97f4a7c15U;
  uint64_t hash = size, word = 0;
  for (; size >= 8; bytes += 8, size -= 8) {
    memcpy(&word, bytes, 8);
    hash = (hash ^ word) * odd;
    hash ^= hash >> 29;
  }
  for (word = 0; size; size--) {
    word = word << 8 | *bytes++;
  }
  hash = (hash ^ word) * odd;
  return (uint32_t)(((hash ^ hash >> 32) * odd) >> 32);
}

static void grow(Context *context, Table *table) {
  uint32_t capacity = table->capacity ? table->capacity * 4 : 64;
  TableEntry **entries = NEW_ARRAY(context, TableEntry *, capacity);
  for (uint32_t i = 0; i < table->capacity; i++) {
    if (table->entries[i]) {
      uint32_t at = table->entries[i]->hash & (capacity - 1);
      while (entries[at]) {
        at = (at + 1) & (capacity - 1);
      }
      entries[at] = table->entries[i];
    }
  }
  table->entries = entries;
  table->capacity = capacity;
}

void **table_slot(Context *context, Table *table, const void *key,
                  size_t size) {
  if (table->count * 2 >= table->capacity) {
    grow(context, table);
  }
  uint32_t hash = hash_bytes(key, size), mask = table->capacity - 1;
  uint32_t at = hash & mask;
  for (TableEntry *entry; (entry = table->entries[at]); at = (at + 1) & mask) {
    if (entry->hash == hash && entry->size == size &&
        memcmp(entry->key, key, size) == 0) {
      return &entry->value;
    }
  }
  TableEntry *entry = arena_reserve(context, sizeof(TableEntry) + size);
  *entry = (TableEntry){.hash = hash, .size = (uint32_t)size};
  memcpy(entry->key, key, size);
  table->entries[at] = entry;
  table->count++;
  return &entry->value;
}
