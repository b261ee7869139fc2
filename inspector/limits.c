// The device limits that a program needs above WebGPU's defaults.
#include "inspector/inspect.h"

typedef enum Limit {
  SAMPLED_TEXTURES,
  SAMPLERS,
  STORAGE_BUFFERS,
  STORAGE_TEXTURES,
  UNIFORM_BUFFERS,
  UNIFORM_SIZE,
  STORAGE_SIZE,
  BUFFER_SIZE,
  IMMEDIATE_SIZE,
  VERTEX_ATTRIBUTES,
  INTER_STAGE_VARIABLES,
  COLOR_ATTACHMENTS,
  WORKGROUP_STORAGE,
  INVOCATIONS,
  WORKGROUP_SIZE_X,
  LIMIT_COUNT = WORKGROUP_SIZE_X + 3,
} Limit;

static const spirv2wgsl_limit defaults[LIMIT_COUNT] = {
    {"maxSampledTexturesPerShaderStage", 16},
    {"maxSamplersPerShaderStage", 16},
    {"maxStorageBuffersPerShaderStage", 8},
    {"maxStorageTexturesPerShaderStage", 4},
    {"maxUniformBuffersPerShaderStage", 12},
    {"maxUniformBufferBindingSize", 65536},
    {"maxStorageBufferBindingSize", 128 << 20},
    {"maxBufferSize", 256 << 20},
    {"maxImmediateSize", 64},
    {"maxVertexAttributes", 16},
    {"maxInterStageShaderVariables", 16},
    {"maxColorAttachments", 8},
    {"maxComputeWorkgroupStorageSize", 16384},
    {"maxComputeInvocationsPerWorkgroup", 256},
    {"maxComputeWorkgroupSizeX", 256},
    {"maxComputeWorkgroupSizeY", 256},
    {"maxComputeWorkgroupSizeZ", 64},
};

static void raise_to(uint32_t *needs, Limit limit, uint64_t value) {
  needs[limit] =
      max_u32(needs[limit], value > UINT32_MAX ? UINT32_MAX : (uint32_t)value);
}

static Limit counted_as(const spirv2wgsl_binding *binding) {
  if (binding->buffer_type) {
    return strcmp(binding->buffer_type, "uniform") == 0 ? UNIFORM_BUFFERS
                                                        : STORAGE_BUFFERS;
  }
  if (binding->sampler_type) {
    return SAMPLERS;
  }
  return binding->access ? STORAGE_TEXTURES : SAMPLED_TEXTURES;
}

static void count_bindings(uint32_t *needs, const spirv2wgsl_binding *bindings,
                           size_t count) {
  uint32_t counts[3][UNIFORM_BUFFERS + 1] = {0};
  for (size_t i = 0; i < count; i++) {
    Limit limit = counted_as(&bindings[i]);
    for (uint32_t stage = 0; stage < 3; stage++) {
      raise_to(needs, limit,
               counts[stage][limit] += bindings[i].visibility >> stage & 1);
    }
    raise_to(needs, limit == UNIFORM_BUFFERS ? UNIFORM_SIZE : STORAGE_SIZE,
             bindings[i].min_binding_size);
    raise_to(needs, BUFFER_SIZE, bindings[i].min_binding_size);
  }
}

static void count_varyings(uint32_t *needs, Limit limit,
                           const VariableList *ports) {
  uint32_t count = 0, end = 0, reserved = 0;
  for (uint32_t i = 0; i < ports->count; i++) {
    const Variable *port = ports->items[i];
    SystemValue system = port->varying->system;
    end = system ? end : max_u32(end, port->varying->location + 1);
    reserved +=
        system == SYSTEM_CLIP_DISTANCES ? (port->type->count + 3) / 4 : 0;
    // A fragment's builtin inputs take a variable too, apart from the position.
    count += !system ||
             (limit == INTER_STAGE_VARIABLES && system != SYSTEM_POSITION &&
              system != SYSTEM_CLIP_DISTANCES);
  }
  raise_to(needs, limit, max_u32(count, end) + reserved);
}

void find_limits(Inspector *inspector) {
  spirv2wgsl_reflection *reflection = inspector->reflection;
  uint32_t needs[LIMIT_COUNT] = {[IMMEDIATE_SIZE] = reflection->immediate_size};
  count_bindings(needs, reflection->bindings, reflection->binding_count);
  for (size_t i = 0; i < reflection->entry_point_count; i++) {
    const spirv2wgsl_entry_point *described = &reflection->entry_points[i];
    const EntryPoint *entry = inspector->program->entries.items[i];
    uint64_t invocations = 1;
    count_bindings(needs, described->bindings, described->binding_count);
    if (entry->stage != STAGE_COMPUTE) {
      count_varyings(needs,
                     entry->stage == STAGE_VERTEX ? VERTEX_ATTRIBUTES
                                                  : INTER_STAGE_VARIABLES,
                     &entry->parameters);
      count_varyings(needs,
                     entry->stage == STAGE_VERTEX ? INTER_STAGE_VARIABLES
                                                  : COLOR_ATTACHMENTS,
                     &entry->results);
    }
    for (uint32_t axis = 0; axis < 3; axis++) {
      raise_to(needs, WORKGROUP_SIZE_X + axis, described->workgroup_size[axis]);
      invocations = (invocations > UINT32_MAX ? UINT32_MAX : invocations) *
                    described->workgroup_size[axis];
    }
    raise_to(needs, INVOCATIONS, invocations);
    raise_to(needs, WORKGROUP_STORAGE, described->workgroup_storage_size);
  }
  spirv2wgsl_limit *limits =
      NEW_ARRAY(inspector->context, spirv2wgsl_limit, LIMIT_COUNT);
  for (uint32_t i = 0; i < LIMIT_COUNT; i++) {
    if (needs[i] > defaults[i].value) {
      limits[reflection->required_limit_count++] =
          (spirv2wgsl_limit){defaults[i].name, needs[i]};
    }
  }
  reflection->required_limits = limits;
}
