#include "util/side_array.h"

NEVER_INLINE void add_page(Context *context, Pages *array, uint32_t page,
                           size_t entry_size) {
  if (page >= array->count) {
    uint32_t count = page * 2 + 16;
    void **pages = scratch_alloc(context, count * sizeof *pages);
    for (uint32_t i = 0; i < array->count; i++) {
      memcpy(&pages[i], &array->pages[i], sizeof *pages);
    }
    array->pages = pages;
    array->count = count;
  }
  // Copied as bytes, since AT reads it as a pointer to the entry's type.
  void *entries = scratch_alloc(context, SIDE_PAGE * entry_size);
  memcpy(&array->pages[page], &entries, sizeof entries);
}

NEVER_INLINE void *side_entry(Context *context, Pages *array, uint32_t number,
                              size_t entry_size) {
  if (number < array->reserved_count) {
    return (char *)array->reserved + number * entry_size;
  }
  need_page(context, array, number, entry_size);
  return (char *)array->pages[number / SIDE_PAGE] +
         number % SIDE_PAGE * entry_size;
}
