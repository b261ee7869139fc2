#ifndef API_OPTIONS_H
#define API_OPTIONS_H

#include "api/spirv2wgsl.h"
#include "util/options.h"

struct spirv2wgsl_options {
  Options parsed;
};

extern const Options default_options;

static inline const Options *parsed_options(const spirv2wgsl_options *options) {
  return options ? &options->parsed : &default_options;
}

static inline uint32_t emitted(const Options *options) {
  return options->dump_after || options->lists_passes ? EMIT_AST
                                                      : options->emit;
}

#endif
