// One run of the pipeline, for the single calls and for projects.
#ifndef API_TRANSLATE_H
#define API_TRANSLATE_H

#include "api/diagnostics.h"
#include "ast/sets.h"

struct spirv2wgsl_result {
  Diagnostics diagnostics;
  Text wgsl, ast, json, source_map;
  const spirv2wgsl_reflection *reflection;
  struct Chunk *arena; // kept only for the reflection

  spirv2wgsl_result *stages;
  size_t stage_count;
};

extern const spirv2wgsl_result no_result;

// An error that planning found in a pipeline.
typedef struct Refusal {
  const struct Refusal *next;
  Failure failure;
  const char *message;
  uint32_t word;
} Refusal;

typedef struct Request {
  const spirv2wgsl_input *inputs;
  size_t count;
  const Options *options;
  bool is_linked;
  // For a project. With `survey`, that is the only output.
  const PipelineLayout *layout;
  struct Survey *survey;
  const Refusal *refusals;
} Request;

spirv2wgsl_result *run_request(const Request *request);

#endif
