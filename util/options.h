// The parsed options. api/options.c fills them; every stage reads them.
#ifndef UTIL_OPTIONS_H
#define UTIL_OPTIONS_H

#include <stdbool.h>
#include <stdint.h>

#define APPROXIMATION_NAMES                                                    \
  "point-size point-coord min-lod lod-query compare-level interpolate-at "     \
  "early-fragment-tests memory-order doubles integer-sampling "                \
  "float-modes reconvergence sample-shading provoking-vertex "                 \
  "coarse-derivatives"

typedef enum Approximation {
  ALLOW_POINT_SIZE,
  ALLOW_POINT_COORD,
  ALLOW_MIN_LOD,
  ALLOW_LOD_QUERY,
  ALLOW_COMPARE_LEVEL,
  ALLOW_INTERPOLATE_AT,
  ALLOW_EARLY_FRAGMENT_TESTS,
  ALLOW_MEMORY_ORDER,
  ALLOW_DOUBLES,
  ALLOW_INTEGER_SAMPLING,
  ALLOW_FLOAT_MODES,
  ALLOW_RECONVERGENCE,
  ALLOW_SAMPLE_SHADING,
  ALLOW_PROVOKING_VERTEX,
  ALLOW_COARSE_DERIVATIVES,
  ALLOW_COUNT,
} Approximation;

#define ROLE_NAMES                                                             \
  "texture float-view sampler non-filtering-sampler comparison-sampler "       \
  "storage-texture input-attachment buffer texel-buffer push-constants "       \
  "draw-parameters image-buffer address-heap viewport"

// What a WebGPU binding stands for.
typedef enum Role {
  ROLE_TEXTURE,
  ROLE_FLOAT_VIEW,
  ROLE_SAMPLER,
  ROLE_NON_FILTERING,
  ROLE_COMPARISON,
  ROLE_STORAGE_TEXTURE,
  ROLE_INPUT_ATTACHMENT,
  ROLE_BUFFER,
  ROLE_TEXEL_BUFFER,
  ROLE_PUSH_CONSTANTS,
  ROLE_DRAW_PARAMETERS,
  ROLE_IMAGE_BUFFER,
  ROLE_ADDRESS_HEAP,
  ROLE_VIEWPORT,
  ROLE_COUNT,
} Role;

static inline bool is_sampler_role(Role role) {
  return role == ROLE_SAMPLER || role == ROLE_NON_FILTERING ||
         role == ROLE_COMPARISON;
}

// In a project, these have dynamic offsets.
static inline bool changes_with_each_draw(Role role) {
  return role == ROLE_PUSH_CONSTANTS || role == ROLE_DRAW_PARAMETERS;
}

enum { EMIT_WGSL = 1, EMIT_REFLECTION = 2, EMIT_AST = 4, EMIT_SOURCE_MAP = 8 };
enum {
  TEXTURE_DEPTH = 1,
  TEXTURE_UNFILTERABLE = 2,
  TEXTURE_2D = 4,
  TEXTURE_ONE_LEVEL = 8,
  TEXTURE_BUFFER = 16,
  TEXTURE_LAYERS = 32,
  TEXTURE_LINEAR = 64,
};

#define NO_INDEX UINT32_MAX
#define EVERY_ELEMENT (NO_INDEX - 1)

typedef struct Slot {
  uint32_t group, binding;
} Slot;

typedef enum SettingKind {
  SETTING_ARRAY_SIZE,
  SETTING_STORAGE_FORMAT,
  SETTING_TEXTURE,
  SETTING_BIND,
  SETTING_CONSTANT,
  SETTING_ENTRY_POINT,
} SettingKind;

// One use of an option that holds text or can be repeated.
typedef struct Setting {
  struct Setting *next; // an earlier one
  uint32_t index;       // how many are earlier
  SettingKind kind;
  const char *spelling; // as on the command line
  // A constant's id is from.binding. For a whole set, that is NO_INDEX.
  Slot from, to;
  uint32_t element; // or NO_INDEX, or EVERY_ELEMENT
  uint32_t role;    // or NO_INDEX
  uint32_t value;
  bool is_integer, is_negative;
  uint64_t magnitude;
  double number;
  char name[]; // empty if it goes by number
} Setting;

typedef enum SamplerRule {
  SAMPLERS_OFFSET,
  SAMPLERS_ODD,
  SAMPLERS_EVEN,
  SAMPLERS_TINT,
} SamplerRule;

typedef enum PushSpace {
  PUSH_UNIFORM,
  PUSH_STORAGE,
  PUSH_IMMEDIATE,
} PushSpace;

typedef enum StorageAccess {
  WRITABLE_IF_USED,
  WRITABLE_IF_DECLARED,
  WRITABLE_ALWAYS
} StorageAccess;

typedef enum TargetLevel {
  TARGET_ANY,
  TARGET_CORE,
  TARGET_COMPATIBILITY
} TargetLevel;

enum { MOST_DEVICE_LIMITS = 32 };

typedef struct Options {
  uint32_t emit, allowed;
  bool flip_y, minify, line_comments, split_stages, non_uniform_derivatives;
  bool zero_draw_parameters, has_padded_buffers;
  SamplerRule sampler_rule;
  uint32_t sampler_offset;
  uint32_t samples; // of the render targets, or 0
  PushSpace push_space;
  Slot push_constants, draw_parameters;
  StorageAccess storage_access;
  uint32_t heap_count; // for device addresses
  bool draws_quads;    // for points
  TargetLevel target;
  bool has_core_features;
  uint32_t features, limits[MOST_DEVICE_LIMITS]; // as sem/target.h numbers them
  uint32_t subgroup_size;                        // or 0
  bool verifies, lists_passes, skips_optimization;
  uint64_t skipped_passes; // a bit for each row of the pass table
  const char *dump_after;  // the name of a pass, or NULL
  Setting *settings;       // the latest first
} Options;

// What --entry-point names, or NULL.
const char *wanted_entry_point(const Options *options);

// Lists of names are words separated by single spaces.
const char *word_at(const char *words, uint32_t index, uint32_t *length);
uint32_t word_index(const char *words, const char *word, uint32_t length);

#endif
