// spirv2wgsl_heap LISTFILE: the peak heap bytes of each module's translation.
// The linker's --wrap sends the library's allocations here.
#include <malloc.h>
#include <stdio.h>

#include "harness.h"

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *memory, size_t size);
void __real_free(void *memory);

static size_t live_bytes, peak_bytes;

static void *counted(void *memory) {
  live_bytes += malloc_usable_size(memory);
  peak_bytes = live_bytes > peak_bytes ? live_bytes : peak_bytes;
  return memory;
}

void *__wrap_malloc(size_t size) { return counted(__real_malloc(size)); }

void *__wrap_calloc(size_t count, size_t size) {
  return counted(__real_calloc(count, size));
}

// Counts both blocks at once, as when the old one has to be copied.
void *__wrap_realloc(void *memory, size_t size) {
  size_t old_size = malloc_usable_size(memory);
  void *moved = counted(__real_realloc(memory, size));
  live_bytes -= moved ? old_size : 0;
  return moved;
}

void __wrap_free(void *memory) {
  live_bytes -= malloc_usable_size(memory);
  __real_free(memory);
}

static double peak_heap(const void *bytes, size_t size) {
  live_bytes = peak_bytes = 0;
  bench_translate(bytes, size, NULL);
  return (double)peak_bytes;
}

int main(int count, char **arguments) {
  if (count != 2) {
    fprintf(stderr, "usage: %s LISTFILE\n", arguments[0]);
    return 2;
  }
  return bench_measure_list(arguments[1], peak_heap);
}
