// What one pass knows about each node, block, variable or other numbered thing.
//
// Entries start zeroed, never move, and last until the pass ends. There is one
// for every owner, also for those that the pass itself makes.
#ifndef UTIL_SIDE_ARRAY_H
#define UTIL_SIDE_ARRAY_H

#include "util/context.h"

enum { SIDE_PAGE = 64 };

typedef struct Pages {
  void **pages;
  void *reserved; // the first entries, in one piece
  uint32_t count, reserved_count;
} Pages;

// Empty when zeroed. Make one for a pass, not one for each function: it takes
// time in proportion to the highest number.
#define SIDE_ARRAY(Owner, Entry)                                               \
  union {                                                                      \
    Pages untyped;                                                             \
    struct {                                                                   \
      Entry **pages;                                                           \
      Entry *reserved;                                                         \
    };                                                                         \
    const Owner *owner;                                                        \
  }

// An owner's entry, as an lvalue. The arguments are evaluated more than once.
#ifdef __OPTIMIZE_SIZE__
#define AT(context, array, key)                                                \
  (*(__typeof__((array).reserved))side_entry(                                  \
      context, &(array).untyped, (key)->number, sizeof *(array).reserved))
#else
#define AT(context, array, key)                                                \
  (*((key)->number < (array).untyped.reserved_count                            \
         ? &(array).reserved[(key)->number]                                    \
         : (need_page(context, &(array).untyped, (key)->number,                \
                      sizeof **(array).pages +                                 \
                          0 * sizeof((array).owner == (key))),                 \
            &(array).pages[(key)->number / SIDE_PAGE]                          \
                          [(key)->number % SIDE_PAGE])))
#endif

// Makes the first entries of an empty array quicker to reach, for a pass that
// will use most of them.
#define RESERVE(context, array, entries)                                       \
  ((array).untyped.reserved_count = (entries),                                 \
   (array).reserved =                                                          \
       scratch_alloc(context, (entries) * sizeof *(array).reserved))

void *side_entry(Context *context, Pages *array, uint32_t number,
                 size_t entry_size);
void add_page(Context *context, Pages *array, uint32_t page, size_t entry_size);

HOT_INLINE void need_page(Context *context, Pages *array, uint32_t number,
                          size_t entry_size) {
  uint32_t page = number / SIDE_PAGE;
  if (page >= array->count || !array->pages[page]) {
    add_page(context, array, page, entry_size);
  }
}

#endif
