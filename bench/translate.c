// What the time and heap benchmarks measure: the public one-call API, with
// default options.
#include <string.h>

#include "harness.h"
#include "spirv2wgsl.h"

bool bench_translate(const void *bytes, size_t size, size_t *output_size) {
  spirv2wgsl_result *result = spirv2wgsl_translate(bytes, size, NULL);
  const char *wgsl = spirv2wgsl_result_wgsl(result);
  bool ok = wgsl != NULL;
  if (ok && output_size) {
    *output_size = strlen(wgsl);
  }
  spirv2wgsl_result_free(result);
  return ok;
}
