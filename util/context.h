// What one translation owns: a bump arena, and the way out of any failure.
#ifndef UTIL_CONTEXT_H
#define UTIL_CONTEXT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "util/limits.h"

#if defined(__GNUC__) && !defined(_WIN32)
#define FORMATS(at) __attribute__((cold, format(printf, at, (at) + 1)))
#else
#define FORMATS(at)
#endif

#if defined(__SANITIZE_ADDRESS__)
#define ARENA_CHECKED 1
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define ARENA_CHECKED 1
#endif
#endif

// For the few small functions that every instruction or character goes through.
#if defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define HOT_INLINE static inline __attribute__((always_inline))
#else
#define HOT_INLINE static inline
#endif

#ifdef __GNUC__
#define NEVER_INLINE __attribute__((noinline))
#else
#define NEVER_INLINE
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

typedef enum Failure {
  FAIL_NONE,
  FAIL_INVALID,
  FAIL_IMPOSSIBLE,
  FAIL_NEEDS_OPTION,
  FAIL_LIMIT,
  FAIL_MEMORY,
  FAIL_INTERNAL, // the verifier found a fault of ours
} Failure;

enum { LONGEST_MESSAGE = 512 };

typedef struct Context {
  // The free part of the newest chunk. Nodes come from its start and all else
  // from its end, so that a walk over a function reads memory in order.
  char *start, *end;
  size_t expected; // bytes in all, by the size of the input
  struct Chunk *chunks;
  size_t allocated;
  // Memory that lasts for one pass.
  char *scratch_start, *scratch_end;
  struct Chunk *scratch_chunks;
  // The instruction that a failure blames, counted over all inputs.
  uint32_t word;
  Failure failure;
  jmp_buf *escape;
  char message[LONGEST_MESSAGE];
  struct Problems *problems;
} Context;

// Returns to the setjmp on `escape`; the arena owns everything on the way.
_Noreturn void fail(Context *context, Failure failure, const char *format, ...)
    FORMATS(3);

void *arena_grow(Context *context, size_t size);
void arena_release(struct Chunk *chunks);

// Zeroed. It lasts until reset_scratch, which the pipeline calls between
// passes.
void *scratch_alloc(Context *context, size_t size);
void reset_scratch(Context *context);

// Not zeroed.
HOT_INLINE void *arena_take(Context *context, size_t size, bool is_node) {
  size = (size + 7) & ~(size_t)7;
#ifndef ARENA_CHECKED
  if (size < (uintptr_t)context->end - (uintptr_t)context->start) {
    return is_node ? (context->start += size) - size : (context->end -= size);
  }
#endif
  (void)is_node;
  return arena_grow(context, size);
}

HOT_INLINE void *arena_reserve(Context *context, size_t size) {
  return arena_take(context, size, false);
}

void *arena_alloc(Context *context, size_t size);
void *arena_array(Context *context, size_t count, size_t size);
char *arena_string(Context *context, const char *text, size_t length);
char *arena_join(Context *context, const char *first, const char *second);
char *arena_numbered(Context *context, const char *prefix, uint32_t number);
// For messages: the result is cut at LONGEST_MESSAGE.
char *arena_format(Context *context, const char *format, ...) FORMATS(2);
char *arena_vformat(Context *context, const char *format, va_list arguments);

#define NEW(context, Type) ((Type *)arena_alloc(context, sizeof(Type)))
#define NEW_ARRAY(context, Type, count)                                        \
  ((Type *)arena_array(context, count, sizeof(Type)))

// A growing array in the arena.
#define LIST(Type)                                                             \
  struct {                                                                     \
    Type *items;                                                               \
    uint32_t count, capacity;                                                  \
  }

void *list_grow(Context *context, const void *items, uint32_t *capacity,
                size_t size);

#define PUSH(context, list, ...)                                               \
  do {                                                                         \
    if ((list).count == (list).capacity) {                                     \
      (list).items = list_grow(context, (list).items, &(list).capacity,        \
                               sizeof *(list).items);                          \
    }                                                                          \
    (list).items[(list).count] = (__VA_ARGS__);                                \
    (list).count++;                                                            \
  } while (0)

// Writes the digits so that they end at `end`, and returns their start.
char *format_decimal(char *end, uint64_t number);

static inline uint32_t min_u32(uint32_t a, uint32_t b) { return a < b ? a : b; }
static inline uint32_t max_u32(uint32_t a, uint32_t b) { return a > b ? a : b; }

static inline uint64_t round_up(uint64_t value, uint32_t power_of_two) {
  return (value + power_of_two - 1) & ~(uint64_t)(power_of_two - 1);
}

#endif
