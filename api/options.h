#ifndef API_OPTIONS_H
#define API_OPTIONS_H

#include "api/spirv2wgsl.h"
#include "util/options.h"

struct spirv2wgsl_options {
  Options parsed;
};

extern const Options default_options;

#endif
