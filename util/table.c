#include "util/table.h"

typedef struct TableEntry {
  void *value;
  uint32_t size;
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
  return (uint32_t)(((hash ^ hash >> 32) * odd) >> 32) | 1U << 31;
}

static void grow(Context *context, Table *table) {
  uint32_t capacity = table->capacity ? table->capacity * 4 : 64;
  uint32_t *hashes = NEW_ARRAY(context, uint32_t, capacity);
  TableEntry **entries =
      arena_reserve(context, capacity * sizeof(TableEntry *));
  for (uint32_t i = 0; i < table->capacity; i++) {
    if (table->hashes[i]) {
      uint32_t at = table->hashes[i] & (capacity - 1);
      while (hashes[at]) {
        at = (at + 1) & (capacity - 1);
      }
      hashes[at] = table->hashes[i];
      entries[at] = table->entries[i];
    }
  }
  *table = (Table){hashes, entries, table->count, capacity};
}

void **table_slot(Context *context, Table *table, const void *key,
                  size_t size) {
  if (table->count >= table->capacity - table->capacity / 4) {
    grow(context, table);
  }
  uint32_t hash = hash_bytes(key, size), mask = table->capacity - 1;
  uint32_t at = hash & mask;
  for (; table->hashes[at]; at = (at + 1) & mask) {
    if (table->hashes[at] == hash && table->entries[at]->size == size &&
        memcmp(table->entries[at]->key, key, size) == 0) {
      return &table->entries[at]->value;
    }
  }
  TableEntry *entry = arena_reserve(context, sizeof(TableEntry) + size);
  *entry = (TableEntry){.size = (uint32_t)size};
  memcpy(entry->key, key, size);
  table->hashes[at] = hash;
  table->entries[at] = entry;
  table->count++;
  return &entry->value;
}
