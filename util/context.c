#include "util/context.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct Chunk {
  struct Chunk *previous;
  uint64_t size;
  uint64_t memory[];
} Chunk;

enum { SMALLEST_CHUNK = 48 << 10 };

void fail(Context *context, Failure failure, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(context->message, sizeof context->message, format, arguments);
  va_end(arguments);
  context->failure = failure;
  longjmp(*context->escape, 1);
}

static _Noreturn void fail_memory_limit(Context *context) {
  fail(context, FAIL_LIMIT, "the translation needs more than %d MiB of memory",
       LIMIT_MEMORY >> 20);
}

static void *add_chunk(Context *context, Chunk **chunks, size_t size) {
  if (size > LIMIT_MEMORY - context->allocated) {
    fail_memory_limit(context);
  }
  Chunk *chunk = malloc(sizeof(Chunk) + size);
  if (!chunk) {
    fail(context, FAIL_MEMORY, "out of memory");
  }
  chunk->previous = *chunks;
  chunk->size = size;
  *chunks = chunk;
  context->allocated += size;
  return chunk->memory;
}

void *arena_grow(Context *context, size_t size) {
#ifdef ARENA_CHECKED
  // One allocation each, so that the sanitizer sees every bound.
  return add_chunk(context, &context->chunks, size);
#else
  size_t wanted = context->chunks ? context->allocated / 8 : context->expected;
  size_t capacity =
      SMALLEST_CHUNK +
      (wanted < LIMIT_MEMORY / 2 ? wanted : LIMIT_MEMORY / 2) / 8 * 8;
  if ((context->chunks && size > capacity / 4) || size > capacity / 2 ||
      capacity > LIMIT_MEMORY - context->allocated) {
    return add_chunk(context, &context->chunks, size);
  }
  char *memory = add_chunk(context, &context->chunks, capacity);
  context->start = memory + size;
  context->end = memory + capacity;
  return memory;
#endif
}

void arena_release(Chunk *chunks) {
  while (chunks) {
    Chunk *chunk = chunks;
    chunks = chunk->previous;
    free(chunk);
  }
}

void *scratch_alloc(Context *context, size_t size) {
  size = round_up(size, 8);
#ifdef ARENA_CHECKED
  return memset(add_chunk(context, &context->scratch_chunks, size), 0, size);
#else
  enum { LARGEST_STEP = 4 << 20 };
  if (size >
      (uintptr_t)context->scratch_end - (uintptr_t)context->scratch_start) {
    size_t last = context->scratch_chunks ? context->scratch_chunks->size : 0;
    size_t capacity =
        size + SMALLEST_CHUNK + (last < LARGEST_STEP ? last : LARGEST_STEP);
    context->scratch_start =
        add_chunk(context, &context->scratch_chunks, capacity);
    context->scratch_end = context->scratch_start + capacity;
  }
  context->scratch_start += size;
  return memset(context->scratch_start - size, 0, size);
#endif
}

// Keeps the newest chunk, unless a sanitizer should see uses of it.
void reset_scratch(Context *context) {
  Chunk **rest = &context->scratch_chunks;
#ifndef ARENA_CHECKED
  if (*rest) {
    context->scratch_start = (char *)(*rest)->memory;
    rest = &(*rest)->previous;
  }
#endif
  for (const Chunk *chunk = *rest; chunk; chunk = chunk->previous) {
    context->allocated -= chunk->size;
  }
  arena_release(*rest);
  *rest = NULL;
}

// Given a constant size, GCC would clear it with `rep stos`, which is slow to
// start.
NEVER_INLINE void *arena_alloc(Context *context, size_t size) {
  return memset(arena_reserve(context, size), 0, size);
}

void *arena_array(Context *context, size_t count, size_t size) {
  if (count > LIMIT_MEMORY || (uint64_t)count * size > LIMIT_MEMORY) {
    fail_memory_limit(context);
  }
  return arena_alloc(context, count * size);
}

char *arena_string(Context *context, const char *text, size_t length) {
  char *copy = arena_reserve(context, length + 1);
  memcpy(copy, text, length);
  copy[length] = 0;
  return copy;
}

char *arena_join(Context *context, const char *first, const char *second) {
  size_t head = strlen(first), tail = strlen(second) + 1;
  char *joined = arena_reserve(context, head + tail);
  memcpy(joined, first, head + 1);
  memcpy(joined + head, second, tail);
  return joined;
}

char *format_decimal(char *end, uint64_t number) {
  do {
    *--end = (char)('0' + number % 10);
    number /= 10;
  } while (number);
  return end;
}

char *arena_numbered(Context *context, const char *prefix, uint32_t number) {
  char digits[11] = {0};
  return arena_join(context, prefix, format_decimal(digits + 10, number));
}

char *arena_vformat(Context *context, const char *format, va_list arguments) {
  char text[LONGEST_MESSAGE];
  (void)vsnprintf(text, sizeof text, format, arguments);
  return arena_string(context, text, strlen(text));
}

char *arena_format(Context *context, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text = arena_vformat(context, format, arguments);
  va_end(arguments);
  return text;
}

void *list_grow(Context *context, const void *items, uint32_t *capacity,
                size_t size) {
  uint32_t used = *capacity;
  *capacity = used ? used * 2 : 8;
  void *grown = arena_reserve(context, *capacity * size);
  return used ? memcpy(grown, items, used * size) : grown;
}
