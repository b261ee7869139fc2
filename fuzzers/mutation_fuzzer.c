// The whole translation, on valid modules damaged one instruction at a time.
#include <stdlib.h>
#include <string.h>

#include "fuzzers/check.h"
#include "fuzzers/mutate.h"

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity,
                               unsigned seed);

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity,
                               unsigned seed) {
  uint32_t *words = malloc(capacity + size + sizeof *words);
  if (!words) {
    return size;
  }
  uint64_t state = seed;
  size = size < capacity ? size : capacity;
  memcpy(words, data, size);
  size = mutate_module(words, size / sizeof *words, capacity / sizeof *words,
                       &state) *
         sizeof *words;
  memcpy(data, words, size);
  free(words);
  return size;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  check_module(data, size);
  return 0;
}
