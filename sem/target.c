#include "sem/target.h"

#include <stddef.h>

const FeatureInfo features[FEATURE_COUNT] = {
    [FEATURE_F16] = {"shader-f16", "f16"},
    [FEATURE_SUBGROUPS] = {"subgroups", "subgroups"},
    [FEATURE_CLIP_DISTANCES] = {"clip-distances", "clip_distances"},
    [FEATURE_DUAL_SOURCE] = {"dual-source-blending", "dual_source_blending"},
    [FEATURE_PRIMITIVE_INDEX] = {"primitive-index", "primitive_index"},
    [FEATURE_FORMATS_1] = {"texture-formats-tier1", NULL},
    [FEATURE_FORMATS_2] = {"texture-formats-tier2", NULL},
    [FEATURE_BGRA_STORAGE] = {"bgra8unorm-storage", NULL},
};

const DeviceLimitInfo device_limits[DEVICE_LIMIT_COUNT] = {
    [MAX_SAMPLED_TEXTURES] = {"maxSampledTexturesPerShaderStage", 16},
    [MAX_SAMPLERS] = {"maxSamplersPerShaderStage", 16},
    [MAX_STORAGE_BUFFERS] = {"maxStorageBuffersPerShaderStage", 8},
    [MAX_STORAGE_TEXTURES] = {"maxStorageTexturesPerShaderStage", 4},
    [MAX_UNIFORM_BUFFERS] = {"maxUniformBuffersPerShaderStage", 12},
    [MAX_UNIFORM_SIZE] = {"maxUniformBufferBindingSize", 65536},
    [MAX_STORAGE_SIZE] = {"maxStorageBufferBindingSize", 128 << 20},
    [MAX_BUFFER_SIZE] = {"maxBufferSize", 256 << 20},
    [MAX_IMMEDIATE_SIZE] = {"maxImmediateSize", 64},
    [MAX_VERTEX_ATTRIBUTES] = {"maxVertexAttributes", 16},
    [MAX_INTER_STAGE_VARIABLES] = {"maxInterStageShaderVariables", 16},
    [MAX_COLOR_ATTACHMENTS] = {"maxColorAttachments", 8},
    [MAX_WORKGROUP_STORAGE] = {"maxComputeWorkgroupStorageSize", 16384},
    [MAX_INVOCATIONS] = {"maxComputeInvocationsPerWorkgroup", 256},
    [MAX_WORKGROUP_SIZE_X] = {"maxComputeWorkgroupSizeX", 256},
    [MAX_WORKGROUP_SIZE_Y] = {"maxComputeWorkgroupSizeY", 256},
    [MAX_WORKGROUP_SIZE_Z] = {"maxComputeWorkgroupSizeZ", 64},
};

const Target any_device = {.features = NO_SUCH_FEATURE - 1};
