// Which stages, modes and builtins are translated, and names for the rest.
#include "reader/index/index.h"

typedef enum Lack {
  HARMLESS, // changes nothing within WGSL's rules
  // WebGPU cannot do these.
  ABORTS,
  BARYCENTRICS,
  CLOCKS,
  CONSERVATIVE,
  COVERAGE_OVERRIDE,
  DENSITY_MAPS,
  FEEDBACK,
  FOOTPRINTS,
  FRAGMENT_MASKS,
  GEOMETRY,
  HARDWARE_IDS,
  INTERLOCK,
  LAYERS,
  MESHES,
  POST_DEPTH,
  RAY_QUERIES,
  RAY_TRACING,
  SHADING_RATES,
  SPARSE,
  STENCIL_EXPORT,
  TESSELLATION,
  TILES,
  VIEWPORTS,
  WORK_GRAPHS,
  // These could be built.
  BANKS,
  FIRST_UNSUPPORTED = BANKS,
  BINDLESS,
  CONSTANT_DATA,
  COOPERATIVE_MATRICES,
  COOPERATIVE_VECTORS,
  CULLING,
  DESCRIPTOR_HEAPS,
  IMAGE_PROCESSING,
  INTEGER_FUNCTIONS,
  OPENCL,
  OPENGL,
  PARTITIONS,
  SMALL_FLOATS,
  TENSORS,
  WIDE_INDICES,
} Lack;

static const char *const names[] = {
    [ABORTS] = "a way for a shader to abort",
    [BARYCENTRICS] = "barycentrics or per-vertex inputs",
    [CLOCKS] = "shader clocks",
    [CONSERVATIVE] = "conservative rasterization",
    [COVERAGE_OVERRIDE] = "sample masks that override coverage",
    [DENSITY_MAPS] = "fragment density maps",
    [FEEDBACK] = "transform feedback",
    [FOOTPRINTS] = "texel footprints",
    [FRAGMENT_MASKS] = "fragment masks",
    [GEOMETRY] = "geometry shaders",
    [HARDWARE_IDS] = "ids of cores and warps",
    [INTERLOCK] = "fragment interlock",
    [LAYERS] = "layered rendering (the Layer builtin)",
    [MESHES] = "mesh shaders",
    [POST_DEPTH] = "post-depth coverage",
    [RAY_QUERIES] = "ray queries",
    [RAY_TRACING] = "ray tracing",
    [SHADING_RATES] = "variable shading rates",
    [SPARSE] = "sparse images",
    [STENCIL_EXPORT] = "stencil export",
    [TESSELLATION] = "tessellation shaders",
    [TILES] = "tile images or tile shading",
    [VIEWPORTS] = "multiple viewports",
    [WORK_GRAPHS] = "work graphs",
    [BANKS] = "a push constant bank",
    [BINDLESS] = "a bindless image handle",
    [CONSTANT_DATA] = "constant data (SPV_KHR_constant_data)",
    [COOPERATIVE_MATRICES] = "a cooperative matrix",
    [COOPERATIVE_VECTORS] = "a cooperative or long vector",
    [CULLING] = "a cull distance",
    [DESCRIPTOR_HEAPS] = "a descriptor heap",
    [IMAGE_PROCESSING] = "weighted, box or block-matching sampling",
    [INTEGER_FUNCTIONS] = "SPV_INTEL_shader_integer_functions2",
    [OPENCL] = "SPIR-V for OpenCL",
    [OPENGL] = "SPIR-V for OpenGL",
    [PARTITIONS] = "a partitioned subgroup operation",
    [SMALL_FLOATS] = "a bfloat16 or 8-bit float",
    [TENSORS] = "a tensor",
    [WIDE_INDICES] = "64-bit indexing",
};

// A table is asked only about what is not translated, and its first match
// counts, so ranges may be wide. They are numbers because most are newer than
// the headers; test/unit/grammar_test.cc holds them to the grammar.
typedef struct Range {
  uint16_t first, last;
  uint8_t lack;
} Range;

// clang-format off
static const Range opcodes[] = {
    {218, 221, GEOMETRY}, {305, 316, SPARSE}, {320, 320, SPARSE},
    {31, 31, OPENCL}, {34, 38, OPENCL}, {45, 45, OPENCL}, {69, 69, OPENCL}, {101, 123, OPENCL},
    {158, 163, OPENCL}, {256, 329, OPENCL}, {4160, 4162, TILES}, {4163, 4190, TENSORS},
    {4434, 4434, OPENCL}, {4445, 4449, RAY_TRACING}, {4456, 4460, COOPERATIVE_MATRICES},
    {4472, 4479, RAY_QUERIES}, {4497, 4497, COOPERATIVE_MATRICES}, {4480, 4503, IMAGE_PROCESSING},
    {4540, 4542, COOPERATIVE_MATRICES}, {5011, 5012, FRAGMENT_MASKS}, {5056, 5056, CLOCKS},
    {5074, 5104, WORK_GRAPHS}, {5121, 5121, ABORTS}, {5115, 5129, DESCRIPTOR_HEAPS},
    {5147, 5148, CONSTANT_DATA}, {5283, 5283, FOOTPRINTS}, {5288, 5292, COOPERATIVE_VECTORS},
    {5293, 5293, COOPERATIVE_MATRICES}, {5296, 5296, PARTITIONS}, {5294, 5299, MESHES},
    {5302, 5303, COOPERATIVE_VECTORS}, {5249, 5352, RAY_TRACING}, {5364, 5365, INTERLOCK},
    {5358, 5390, COOPERATIVE_MATRICES}, {5391, 5397, BINDLESS}, {5427, 5439, RAY_TRACING},
    {5585, 5598, INTEGER_FUNCTIONS}, {6016, 6032, RAY_QUERIES}, {5571, 6531, OPENCL},
    {6918, 6918, SMALL_FLOATS}, {0},
};

static const Range models[] = {
    {1, 2, TESSELLATION}, {3, 3, GEOMETRY}, {6, 6, OPENCL}, {5267, 5268, MESHES},
    {5313, 5318, RAY_TRACING}, {5364, 5365, MESHES}, {0},
};

static const Range modes[] = {
    {7, 7, HARMLESS}, {6, 8, OPENGL}, {11, 11, FEEDBACK}, {12, 18, HARMLESS}, {1, 10, TESSELLATION},
    {24, 25, TESSELLATION}, {0, 29, GEOMETRY}, {30, 39, OPENCL}, {4169, 4171, TILES},
    {4446, 4446, POST_DEPTH}, {4489, 4490, TILES}, {5027, 5027, STENCIL_EXPORT},
    {5079, 5084, HARMLESS}, {5069, 5102, WORK_GRAPHS}, {5157, 5157, HARMLESS}, {5269, 5298, MESHES},
    {5366, 5371, INTERLOCK}, {5427, 5427, WIDE_INDICES}, {5618, 6463, OPENCL}, {0},
};

static const Range builtin_values[] = {
    {4, 4, CULLING}, {5, 6, OPENGL}, {9, 9, LAYERS}, {10, 10, VIEWPORTS}, {8, 14, TESSELLATION},
    {30, 39, OPENCL}, {4160, 4164, HARDWARE_IDS}, {4432, 4444, SHADING_RATES}, {4492, 4494, TILES},
    {4992, 4998, BARYCENTRICS}, {5014, 5014, STENCIL_EXPORT}, {5021, 5073, WORK_GRAPHS},
    {5122, 5123, DESCRIPTOR_HEAPS}, {5253, 5262, VIEWPORTS}, {5264, 5264, CONSERVATIVE},
    {5286, 5287, BARYCENTRICS}, {5292, 5293, DENSITY_MAPS}, {5274, 5299, MESHES},
    {5374, 5377, HARDWARE_IDS}, {5319, 5436, RAY_TRACING}, {6021, 6021, RAY_TRACING}, {0},
};

static const Range storage_classes[] = {
    {5, 8, OPENCL}, {10, 10, OPENGL}, {4172, 4491, TILES}, {5068, 5076, WORK_GRAPHS},
    {5402, 5402, MESHES}, {5328, 5411, RAY_TRACING}, {5605, 5937, OPENCL}, {0},
};

// Only those that would change what a variable means.
static const Range decorations[] = {
    {4999, 4999, BARYCENTRICS}, {5248, 5248, COVERAGE_OVERRIDE}, {5271, 5271, MESHES},
    {5285, 5285, BARYCENTRICS}, {5358, 5358, BANKS}, {5397, 5397, BANKS}, {5398, 5399, BINDLESS}, {0},
};
// clang-format on

static const struct {
  uint16_t builtin, system;
} system_builtins[] = {
    {SpvBuiltInPosition, SYSTEM_POSITION},
    {SpvBuiltInFragCoord, SYSTEM_POSITION},
    {SpvBuiltInPointSize, SYSTEM_POINT_SIZE},
    {SpvBuiltInClipDistance, SYSTEM_CLIP_DISTANCES},
    {SpvBuiltInVertexIndex, SYSTEM_VERTEX_INDEX},
    {SpvBuiltInInstanceIndex, SYSTEM_INSTANCE_INDEX},
    {SpvBuiltInPrimitiveId, SYSTEM_PRIMITIVE_INDEX},
    {SpvBuiltInPointCoord, SYSTEM_POINT_COORD},
    {SpvBuiltInFrontFacing, SYSTEM_FRONT_FACING},
    {SpvBuiltInSampleId, SYSTEM_SAMPLE_INDEX},
    {SpvBuiltInSamplePosition, SYSTEM_SAMPLE_POSITION},
    {SpvBuiltInSampleMask, SYSTEM_SAMPLE_MASK},
    {SpvBuiltInFragDepth, SYSTEM_FRAG_DEPTH},
    {SpvBuiltInHelperInvocation, SYSTEM_HELPER},
    {SpvBuiltInNumWorkgroups, SYSTEM_NUM_WORKGROUPS},
    {SpvBuiltInWorkgroupSize, SYSTEM_WORKGROUP_SIZE},
    {SpvBuiltInWorkgroupId, SYSTEM_WORKGROUP_ID},
    {SpvBuiltInLocalInvocationId, SYSTEM_LOCAL_ID},
    {SpvBuiltInGlobalInvocationId, SYSTEM_GLOBAL_ID},
    {SpvBuiltInLocalInvocationIndex, SYSTEM_LOCAL_INDEX},
    {SpvBuiltInSubgroupSize, SYSTEM_SUBGROUP_SIZE},
    {SpvBuiltInNumSubgroups, SYSTEM_NUM_SUBGROUPS},
    {SpvBuiltInSubgroupId, SYSTEM_SUBGROUP_ID},
    {SpvBuiltInSubgroupLocalInvocationId, SYSTEM_LANE},
    {SpvBuiltInSubgroupEqMask, SYSTEM_LANES_EQUAL},
    {SpvBuiltInSubgroupGeMask, SYSTEM_LANES_GREATER_EQUAL},
    {SpvBuiltInSubgroupGtMask, SYSTEM_LANES_GREATER},
    {SpvBuiltInSubgroupLeMask, SYSTEM_LANES_LESS_EQUAL},
    {SpvBuiltInSubgroupLtMask, SYSTEM_LANES_LESS},
    {SpvBuiltInBaseVertex, SYSTEM_BASE_VERTEX},
    {SpvBuiltInBaseInstance, SYSTEM_BASE_INSTANCE},
    {SpvBuiltInDrawIndex, SYSTEM_DRAW_INDEX},
    {SpvBuiltInDeviceIndex, SYSTEM_DEVICE_INDEX},
    {SpvBuiltInViewIndex, SYSTEM_VIEW_INDEX},
};

void fail_feature(Context *context, const char *feature) {
  fail(context, FAIL_IMPOSSIBLE, "WebGPU does not have %s", feature);
}

void fail_unsupported(Context *context, const char *subject) {
  fail(context, FAIL_IMPOSSIBLE, "%s is not supported", subject);
}

// Returns whether the table has the number, as harmless.
static bool check_number(Reader *reader, const Range *range, uint32_t number) {
  while (range->last && (number < range->first || number > range->last)) {
    range++;
  }
  if (range->lack) {
    (range->lack < FIRST_UNSUPPORTED ? fail_feature : fail_unsupported)(
        reader->context, names[range->lack]);
  }
  return range->last;
}

static _Noreturn void fail_number(Reader *reader, const Range *ranges,
                                  uint32_t number, const char *kind) {
  check_number(reader, ranges, number);
  fail(reader->context, FAIL_IMPOSSIBLE, "the unknown %s %u is not supported",
       kind, number);
}

void check_opcode(Reader *reader, uint32_t opcode) {
  check_number(reader, opcodes, opcode);
}

void fail_opcode(Reader *reader, uint32_t opcode) {
  fail_number(reader, opcodes, opcode, "opcode");
}

void fail_builtin(Reader *reader, uint32_t builtin) {
  fail_number(reader, builtin_values, builtin, "builtin");
}

void fail_storage_class(Reader *reader, uint32_t storage) {
  if (storage == SpvStorageClassFunction || storage == SpvStorageClassImage ||
      storage == SpvStorageClassPhysicalStorageBuffer) {
    fail_invalid(reader, "a global variable cannot have this storage class");
  }
  fail_number(reader, storage_classes, storage, "storage class");
}

Stage stage_of_model(Reader *reader, uint32_t model) {
  switch (model) {
  case SpvExecutionModelVertex:
    return STAGE_VERTEX;
  case SpvExecutionModelFragment:
    return STAGE_FRAGMENT;
  case SpvExecutionModelGLCompute:
    return STAGE_COMPUTE;
  default:
    fail_number(reader, models, model, "execution model");
  }
}

void check_execution_mode(Reader *reader, Instruction mode) {
  if (!check_number(reader, modes, mode.words[2])) {
    fail_number(reader, modes, mode.words[2], "execution mode");
  }
}

void check_decorations(Reader *reader, uint32_t id) {
  for (const Decoration *each = notes_of(reader, id)->decorations; each;
       each = each->next) {
    if (each->kind >= decorations[0].first &&
        each->kind != DECORATION_MEMBER_NAME) {
      check_number(reader, decorations, each->kind);
    }
  }
}

SystemValue system_value_of(uint32_t builtin) {
  for (size_t i = 0; i < COUNT_OF(system_builtins); i++) {
    if (system_builtins[i].builtin == builtin) {
      return system_builtins[i].system;
    }
  }
  return SYSTEM_NONE;
}
