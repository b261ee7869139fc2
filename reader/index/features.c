// Which stages, modes and builtins WebGPU has, and names for what it lacks.
#include "reader/index/index.h"

typedef struct Lack {
  uint16_t first, last;
  const char *name;
} Lack;

static const Lack opcode_features[] = {
    {SpvOpEmitVertex, SpvOpEndStreamPrimitive, "geometry shaders"},
    {SpvOpImageSparseSampleImplicitLod, SpvOpImageSparseTexelsResident,
     "sparse images"},
    {SpvOpImageSparseRead, SpvOpImageSparseRead, "sparse images"},
    {OP_TYPE_TENSOR, OP_TYPE_TENSOR + 3, "tensors"},
    {SpvOpTraceRayKHR, SpvOpTerminateRayKHR, "ray tracing"},
    {OP_TYPE_COOPERATIVE_MATRIX, OP_TYPE_COOPERATIVE_MATRIX + 4,
     "cooperative matrices"},
    {SpvOpTypeRayQueryKHR, SpvOpRayQueryGetIntersectionTypeKHR, "ray queries"},
    {SpvOpReadClockKHR, SpvOpReadClockKHR, "shader clocks"},
    {OP_TYPE_COOPERATIVE_VECTOR, OP_TYPE_COOPERATIVE_VECTOR + 5,
     "cooperative vectors"},
    {SpvOpReportIntersectionKHR, SpvOpExecuteCallableNV, "ray tracing"},
    {SpvOpTypeCooperativeMatrixNV, SpvOpCooperativeMatrixLengthNV,
     "cooperative matrices"},
    {SpvOpBeginInvocationInterlockEXT, SpvOpEndInvocationInterlockEXT,
     "fragment interlock"},
    {SpvOpRayQueryGetRayTMinKHR, SpvOpRayQueryGetIntersectionWorldToObjectKHR,
     "ray queries"},
};

static const Lack model_features[] = {
    {SpvExecutionModelTessellationControl,
     SpvExecutionModelTessellationEvaluation, "tessellation shaders"},
    {SpvExecutionModelGeometry, SpvExecutionModelGeometry, "geometry shaders"},
    {SpvExecutionModelKernel, SpvExecutionModelKernel, "OpenCL kernels"},
    {SpvExecutionModelTaskNV, SpvExecutionModelMeshNV, "mesh shaders"},
    {SpvExecutionModelRayGenerationKHR, SpvExecutionModelCallableKHR,
     "ray tracing"},
    {SpvExecutionModelTaskEXT, SpvExecutionModelMeshEXT, "mesh shaders"},
};

// Those without a name change nothing within WGSL's rules.
static const Lack mode_features[] = {
    {SpvExecutionModeOriginUpperLeft, SpvExecutionModeOriginUpperLeft, NULL},
    {SpvExecutionModePixelCenterInteger, SpvExecutionModeOriginLowerLeft,
     "OpenGL's fragment coordinates"},
    {SpvExecutionModeXfb, SpvExecutionModeXfb, "transform feedback"},
    {SpvExecutionModeDepthReplacing, SpvExecutionModeLocalSizeHint, NULL},
    {SpvExecutionModePostDepthCoverage, SpvExecutionModePostDepthCoverage,
     "post-depth coverage"},
    {SpvExecutionModeStencilRefReplacingEXT,
     SpvExecutionModeStencilRefReplacingEXT, "stencil export"},
    {SpvExecutionModeStencilRefUnchangedFrontAMD,
     SpvExecutionModeStencilRefLessBackAMD, NULL},
    {SpvExecutionModePixelInterlockOrderedEXT,
     SpvExecutionModeShadingRateInterlockUnorderedEXT, "fragment interlock"},
};

static const Lack builtin_features[] = {
    {SpvBuiltInCullDistance, SpvBuiltInCullDistance, "cull distances"},
    {SpvBuiltInLayer, SpvBuiltInLayer, "layered rendering (the Layer builtin)"},
    {SpvBuiltInViewportIndex, SpvBuiltInViewportIndex, "multiple viewports"},
    {SpvBuiltInPrimitiveShadingRateKHR, SpvBuiltInShadingRateKHR,
     "variable shading rates"},
    {SpvBuiltInBaryCoordNoPerspAMD, SpvBuiltInBaryCoordPullModelAMD,
     "barycentrics"},
    {SpvBuiltInFragStencilRefEXT, SpvBuiltInFragStencilRefEXT,
     "stencil export"},
    {SpvBuiltInFullyCoveredEXT, SpvBuiltInFullyCoveredEXT,
     "conservative rasterization"},
    {SpvBuiltInBaryCoordKHR, SpvBuiltInBaryCoordNoPerspKHR, "barycentrics"},
    {SpvBuiltInFragSizeEXT, SpvBuiltInFragInvocationCountEXT,
     "fragment density maps"},
};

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

static const Lack *find_feature(Reader *reader, const Lack *lacks, size_t count,
                                uint32_t number, const char *kind) {
  for (size_t i = 0; i < count; i++) {
    if (number >= lacks[i].first && number <= lacks[i].last) {
      return &lacks[i];
    }
  }
  fail(reader->context, FAIL_IMPOSSIBLE,
       "%s %u has no translation to WGSL here", kind, number);
}

void fail_opcode(Reader *reader, uint32_t opcode) {
  fail_feature(reader->context,
               find_feature(reader, opcode_features, COUNT_OF(opcode_features),
                            opcode, "the instruction with opcode")
                   ->name);
}

void fail_builtin(Reader *reader, uint32_t builtin) {
  fail_feature(reader->context,
               find_feature(reader, builtin_features,
                            COUNT_OF(builtin_features), builtin, "builtin")
                   ->name);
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
    fail_feature(reader->context,
                 find_feature(reader, model_features, COUNT_OF(model_features),
                              model, "execution model")
                     ->name);
  }
}

void check_execution_mode(Reader *reader, Instruction mode) {
  const char *feature =
      find_feature(reader, mode_features, COUNT_OF(mode_features),
                   mode.words[2], "execution mode")
          ->name;
  if (feature) {
    fail_feature(reader->context, feature);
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
