// spirv2wgsl: translates Vulkan SPIR-V to WGSL, exactly or not at all.
//
// The library needs only libc, keeps no mutable globals, and never prints,
// exits or aborts. Threads may share options and results that nobody changes.
#ifndef SPIRV2WGSL_H
#define SPIRV2WGSL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SPIRV2WGSL_VERSION "0.1.0"

// Larger inputs are refused, so a caller need not read more than this.
#define SPIRV2WGSL_MAX_INPUT_BYTES ((size_t)16 << 20)

#ifndef SPIRV2WGSL_API
#if defined(_WIN32) && defined(SPIRV2WGSL_BUILDING_SHARED)
#define SPIRV2WGSL_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define SPIRV2WGSL_API __attribute__((visibility("default")))
#else
#define SPIRV2WGSL_API
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif

SPIRV2WGSL_API const char *spirv2wgsl_version(void);

// Options --------------------------------------------------------------------

typedef struct spirv2wgsl_options spirv2wgsl_options;

typedef struct spirv2wgsl_option_info {
  const char *name;     // as on the command line, without the dashes
  const char *argument; // a placeholder for the value; NULL for a switch
  const char *help;     // one line
  const char *choices;  // the fixed values, separated by spaces; or NULL
} spirv2wgsl_option_info;

// Enumerates the option table. Returns NULL past its end.
SPIRV2WGSL_API const spirv2wgsl_option_info *spirv2wgsl_option_at(size_t index);

// Returns NULL when out of memory.
SPIRV2WGSL_API spirv2wgsl_options *spirv2wgsl_options_create(void);
SPIRV2WGSL_API void spirv2wgsl_options_free(spirv2wgsl_options *options);

// Sets an option, or adds to one that can be repeated. A switch takes NULL,
// "true" or "false". Returns NULL, or a static sentence that says what is
// wrong; the options are then unchanged.
SPIRV2WGSL_API const char *spirv2wgsl_options_set(spirv2wgsl_options *options,
                                                  const char *name,
                                                  const char *value);

// What a set of options asks for, for a caller that must plan its files.
typedef struct spirv2wgsl_outputs {
  bool wgsl, reflection, ast; // the tree after a pass counts as `ast`
  bool source_map;
  bool is_split;           // one result for each linked input
  bool needs_input;        // false with "list-passes", which gives `ast`
  const char *entry_point; // or NULL; lasts as long as the options
} spirv2wgsl_outputs;

SPIRV2WGSL_API spirv2wgsl_outputs
spirv2wgsl_options_outputs(const spirv2wgsl_options *options);

// Translation ----------------------------------------------------------------

typedef struct spirv2wgsl_result spirv2wgsl_result;

typedef enum spirv2wgsl_status {
  SPIRV2WGSL_OK,
  SPIRV2WGSL_INVALID_INPUT, // not valid Vulkan SPIR-V
  SPIRV2WGSL_IMPOSSIBLE,    // beyond WebGPU, or not supported
  SPIRV2WGSL_NEEDS_OPTION,  // the message names the option
  SPIRV2WGSL_OVER_LIMIT,
  SPIRV2WGSL_OUT_OF_MEMORY,
  SPIRV2WGSL_INTERNAL_ERROR, // the option "verify" found a fault of ours
} spirv2wgsl_status;

typedef struct spirv2wgsl_input {
  const void *bytes;
  size_t size;
  const char *name; // for messages; may be NULL
} spirv2wgsl_input;

// Strings are NULL, and numbers 0, where the module does not say. Strings that
// come from the module are valid UTF-8 without control characters.
typedef struct spirv2wgsl_diagnostic {
  spirv2wgsl_status status; // SPIRV2WGSL_OK for a warning
  // Of an error: invalid-input, impossible, needs-option, over-limit,
  // out-of-memory or internal-error. Of a warning: unmatched-option,
  // frozen-constant, beyond-defaults, unwritten-input or no-lines.
  const char *code;
  const char *message;
  size_t input;         // which input of spirv2wgsl_link
  size_t word;          // offset of the instruction, in 32-bit words
  const char *function; // that holds the instruction
  const char *variable; // that the instruction declares or uses
  const char *file;     // the shader's source, from debug information
  uint32_t line, column;
  // The arguments that mend it, in pairs such as "--texture", "0:1=depth".
  const char *const *fix;
  size_t fix_count;
  bool is_guess; // `fix` holds a likely value for a fact only the user has
  // Of unmatched-option: the option as given, such as "--bind b=0:1", and how
  // many edits away the name that the message suggests is (UINT32_MAX: none).
  const char *option;
  uint32_t distance;
} spirv2wgsl_diagnostic;

// Translates a SPIR-V binary of either byte order and any alignment. `options`
// may be NULL. Never returns NULL; the result does not refer to the arguments.
SPIRV2WGSL_API spirv2wgsl_result *
spirv2wgsl_translate(const void *bytes, size_t size,
                     const spirv2wgsl_options *options);

// Translates the stages of one pipeline together. The result is one WGSL module
// with every stage, or, with the option "split-stages", one module an input.
SPIRV2WGSL_API spirv2wgsl_result *
spirv2wgsl_link(const spirv2wgsl_input *inputs, size_t count,
                const spirv2wgsl_options *options);

SPIRV2WGSL_API void spirv2wgsl_result_free(spirv2wgsl_result *result);

SPIRV2WGSL_API spirv2wgsl_status
spirv2wgsl_result_status(const spirv2wgsl_result *result);

// Enumerates the errors, the impossible ones first, and then the warnings.
// Returns NULL past the last.
SPIRV2WGSL_API const spirv2wgsl_diagnostic *
spirv2wgsl_result_diagnostic(const spirv2wgsl_result *result, size_t index);

// Each returns NULL after a refusal, or if the option "emit" (by default
// "wgsl") did not ask for it.
SPIRV2WGSL_API const char *
spirv2wgsl_result_wgsl(const spirv2wgsl_result *result);
SPIRV2WGSL_API const char *
spirv2wgsl_result_ast(const spirv2wgsl_result *result);
SPIRV2WGSL_API const char *
spirv2wgsl_result_reflection_json(const spirv2wgsl_result *result);
// Version 3, as JSON. Its sources are the names in the debug information.
SPIRV2WGSL_API const char *
spirv2wgsl_result_source_map(const spirv2wgsl_result *result);
SPIRV2WGSL_API const struct spirv2wgsl_reflection *
spirv2wgsl_result_reflection(const spirv2wgsl_result *result);

// After spirv2wgsl_link with "split-stages": the outputs for one input, owned
// by `result`. Otherwise NULL.
SPIRV2WGSL_API const spirv2wgsl_result *
spirv2wgsl_result_stage(const spirv2wgsl_result *result, size_t input);

// Projects -------------------------------------------------------------------
//
// Pipelines that share descriptor set layouts get bind group layouts that serve
// them all. Create a project, set its facts, plan it, then link each pipeline.

typedef struct spirv2wgsl_project spirv2wgsl_project;

typedef struct spirv2wgsl_pipeline {
  const char *name;
  const spirv2wgsl_input *inputs; // its stages
  size_t input_count;
  // The name of each set's layout, or NULL for a set that it does not use.
  // Without any, it shares no set.
  const char *const *sets;
  size_t set_count;
  const spirv2wgsl_options *options; // may be NULL
} spirv2wgsl_pipeline;

// The pipelines, and all that they point to, must outlive the project. Returns
// NULL when out of memory.
SPIRV2WGSL_API spirv2wgsl_project *
spirv2wgsl_project_create(const spirv2wgsl_pipeline *pipelines, size_t count);
SPIRV2WGSL_API void spirv2wgsl_project_free(spirv2wgsl_project *project);

// States a fact about one binding of a set layout: "dynamic" ("true" or
// "false"), or "texture", "storage-format" or "array-size" with the value that
// the option has after its `=`. Returns as spirv2wgsl_options_set does.
SPIRV2WGSL_API const char *
spirv2wgsl_project_set(spirv2wgsl_project *project, const char *set,
                       uint32_t binding, const char *name, const char *value);

// Does one pipeline's part of planning ahead, after the last fact. Threads may
// do so for different pipelines at once. Optional.
SPIRV2WGSL_API void spirv2wgsl_project_survey(spirv2wgsl_project *project,
                                              size_t pipeline);

// Works out the layouts. A pipeline that cannot be translated, or that no
// layout serves together with earlier ones, is left out of them. The result,
// which the project owns, has a warning for each fact that no shader uses.
SPIRV2WGSL_API const spirv2wgsl_result *
spirv2wgsl_project_plan(spirv2wgsl_project *project);

// As spirv2wgsl_link, for the planned layouts. Threads may call it at once.
SPIRV2WGSL_API spirv2wgsl_result *
spirv2wgsl_project_link(const spirv2wgsl_project *project, size_t pipeline);

// Reflection -----------------------------------------------------------------
//
// The same facts as the JSON. Enumerations are strings in WebGPU's spelling,
// and NULL where they do not apply.

typedef struct spirv2wgsl_slot {
  uint32_t group, binding;
} spirv2wgsl_slot;

typedef struct spirv2wgsl_varying {
  const char *name, *type;
  const char *builtin; // NULL if it has a location
  uint32_t location;
  int32_t blend_source; // -1 without dual-source blending
  const char *interpolation, *sampling;
} spirv2wgsl_varying;

typedef struct spirv2wgsl_sampler_texture_pair {
  spirv2wgsl_slot sampler, texture;
} spirv2wgsl_sampler_texture_pair;

typedef struct spirv2wgsl_texture_query {
  spirv2wgsl_slot texture;
  const char *query; // levels or samples
} spirv2wgsl_texture_query;

// How the host lays out one value.
typedef struct spirv2wgsl_layout {
  const char *type;
  uint32_t size;
  const char *scalar; // of a scalar, vector or matrix: f32, i8, u64, ...
  uint32_t rows, columns, matrix_stride;
  const char *matrix_order;
  const struct spirv2wgsl_layout *element; // of an array
  uint32_t array_length, array_stride;     // length 0: runtime-sized
  const char *struct_name;
} spirv2wgsl_layout;

typedef struct spirv2wgsl_member {
  const char *name;
  uint32_t offset;
  spirv2wgsl_layout layout;
} spirv2wgsl_member;

typedef struct spirv2wgsl_struct {
  const char *name;
  uint32_t size;
  const spirv2wgsl_member *members;
  size_t member_count;
} spirv2wgsl_struct;

typedef struct spirv2wgsl_alias {
  const char *name;
  const spirv2wgsl_layout *contents;
} spirv2wgsl_alias;

typedef struct spirv2wgsl_binding {
  spirv2wgsl_slot slot;
  uint32_t visibility; // GPUShaderStage bits
  const char *name;
  const char *buffer_type;
  uint32_t min_binding_size;
  const spirv2wgsl_layout *contents;
  // Other blocks on the same bytes: of another stage, or aliases.
  const spirv2wgsl_alias *aliases;
  size_t alias_count;
  const char *sampler_type;
  const char *sample_type;
  bool multisampled;
  const char *view_dimension;
  const char *access; // of a storage texture
  const char *format; // of a storage texture or texel buffer
  const char *channel_kind, *required_feature;
  const char *role;
  int64_t source_set, source_binding, source_element; // -1: has none
  const char *source_format; // that `format` stands in for, or NULL
  bool has_dynamic_offset;   // only in a project
} spirv2wgsl_binding;

// A bind group layout of a project.
typedef struct spirv2wgsl_group {
  uint32_t group;
  const char *layout;   // its name
  const uint32_t *sets; // the pipeline's descriptor sets that it holds
  size_t set_count;
} spirv2wgsl_group;

// A limit or an override that depends on overrides.
typedef struct spirv2wgsl_formula {
  const char *name;
  const char *json; // docs/reflection.md gives the notation
} spirv2wgsl_formula;

typedef struct spirv2wgsl_entry_point {
  const char *name, *source_name, *stage;
  uint32_t workgroup_size[3]; // with overrides at their defaults
  const char *workgroup_size_overrides[3];
  uint32_t workgroup_storage_size;
  const spirv2wgsl_varying *inputs, *outputs;
  size_t input_count, output_count;
  const uint32_t *override_ids;
  size_t override_count;
  const spirv2wgsl_binding *bindings; // as this entry point alone needs them
  size_t binding_count;
  const spirv2wgsl_sampler_texture_pair *sampler_texture_pairs;
  size_t sampler_texture_pair_count;
  const spirv2wgsl_texture_query *texture_queries;
  size_t texture_query_count;
  const spirv2wgsl_formula *limit_formulas;
  size_t limit_formula_count;
  uint32_t subgroup_size; // if it is pinned, else 0
} spirv2wgsl_entry_point;

typedef struct spirv2wgsl_constant {
  uint32_t id;
  const char *name, *type;
  bool has_value;
  double value;
  uint32_t source_id;     // the SpecId; `id` differs where WGSL cannot use it
  const char *word;       // low or high, of a 64-bit constant
  const char *stands_for; // Infinity, -Infinity or NaN: what `value` means
} spirv2wgsl_constant;

typedef struct spirv2wgsl_limit {
  const char *name;
  uint32_t value;
} spirv2wgsl_limit;

typedef struct spirv2wgsl_rename {
  const char *kind, *from, *to;
} spirv2wgsl_rename;

typedef struct spirv2wgsl_reflection {
  const spirv2wgsl_entry_point *entry_points;
  size_t entry_point_count;
  const spirv2wgsl_binding *bindings; // by group, then binding
  size_t binding_count;
  bool layouts_conflict; // entry points need different things in one slot
  uint32_t immediate_size;
  const spirv2wgsl_constant *overrides, *frozen_constants;
  size_t override_count, frozen_constant_count;
  const spirv2wgsl_struct *structs;
  size_t struct_count;
  const char *const *required_features, *const *required_language_features;
  size_t required_feature_count, required_language_feature_count;
  const spirv2wgsl_limit *required_limits;
  size_t required_limit_count;
  const spirv2wgsl_rename *renames;
  size_t rename_count;
  const char *const *approximations;
  size_t approximation_count;
  const spirv2wgsl_group *groups; // only in a project
  size_t group_count;
  const spirv2wgsl_formula *derived_overrides;
  size_t derived_override_count;
  bool draws_points_as_quads; // docs/host.md says how to draw them
} spirv2wgsl_reflection;

#ifdef __cplusplus
}
#endif

#endif
