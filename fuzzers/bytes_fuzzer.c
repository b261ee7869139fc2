// The whole translation, on whatever bytes libFuzzer comes up with.
#include "fuzzers/check.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  check_module(data, size);
  return 0;
}
