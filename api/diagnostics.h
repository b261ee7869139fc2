// A translation's problems, as the public diagnostics.
#ifndef API_DIAGNOSTICS_H
#define API_DIAGNOSTICS_H

#include "api/spirv2wgsl.h"
#include "reader/read.h"

typedef struct Diagnostics {
  const spirv2wgsl_diagnostic *items;
  size_t count;
  struct Chunk *arena;
} Diagnostics;

extern const spirv2wgsl_diagnostic out_of_memory;

// Never fails: without memory, the one diagnostic is `out_of_memory`.
Diagnostics make_diagnostics(const Context *context, const Binary *binaries);

#endif
