#ifndef FUZZERS_CHECK_H
#define FUZZERS_CHECK_H

#include "api/spirv2wgsl.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Options that ask for every output, and let through as much as options can.
spirv2wgsl_options *permissive_options(void);

// Aborts unless the result is a whole translation or a whole refusal. Frees it.
void check_result(spirv2wgsl_result *result);

// Translates with the default options and with permissive ones.
void check_module(const uint8_t *data, size_t size);

#endif
