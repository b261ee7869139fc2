// The device limits that a program needs above WebGPU's defaults.
#include "inspector/inspect.h"

static void raise_to(uint32_t *needs, DeviceLimit limit, uint64_t value) {
  needs[limit] =
      max_u32(needs[limit], value > UINT32_MAX ? UINT32_MAX : (uint32_t)value);
}

static DeviceLimit counted_as(const spirv2wgsl_binding *binding) {
  if (binding->buffer_type) {
    return strcmp(binding->buffer_type, "uniform") == 0 ? MAX_UNIFORM_BUFFERS
                                                        : MAX_STORAGE_BUFFERS;
  }
  if (binding->sampler_type) {
    return MAX_SAMPLERS;
  }
  return binding->access ? MAX_STORAGE_TEXTURES : MAX_SAMPLED_TEXTURES;
}

static void count_bindings(uint32_t *needs, const spirv2wgsl_binding *bindings,
                           size_t count) {
  uint32_t counts[3][DEVICE_LIMIT_COUNT] = {0};
  for (size_t i = 0; i < count; i++) {
    DeviceLimit limit = counted_as(&bindings[i]);
    for (uint32_t stage = 0; stage < 3; stage++) {
      raise_to(needs, limit,
               counts[stage][limit] += bindings[i].visibility >> stage & 1);
    }
    raise_to(needs,
             limit == MAX_UNIFORM_BUFFERS ? MAX_UNIFORM_SIZE : MAX_STORAGE_SIZE,
             bindings[i].min_binding_size);
    raise_to(needs, MAX_BUFFER_SIZE, bindings[i].min_binding_size);
  }
}

static void count_varyings(uint32_t *needs, DeviceLimit limit,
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
             (limit == MAX_INTER_STAGE_VARIABLES && system != SYSTEM_POSITION &&
              system != SYSTEM_CLIP_DISTANCES);
  }
  raise_to(needs, limit, max_u32(count, end) + reserved);
}

void find_limits(Inspector *inspector) {
  static const DeviceLimit sizes[] = {
      MAX_WORKGROUP_SIZE_X, MAX_WORKGROUP_SIZE_Y, MAX_WORKGROUP_SIZE_Z};
  spirv2wgsl_reflection *reflection = inspector->reflection;
  uint32_t needs[DEVICE_LIMIT_COUNT] = {[MAX_IMMEDIATE_SIZE] =
                                            reflection->immediate_size};
  count_bindings(needs, reflection->bindings, reflection->binding_count);
  for (size_t i = 0; i < reflection->entry_point_count; i++) {
    const spirv2wgsl_entry_point *described = &reflection->entry_points[i];
    const EntryPoint *entry = inspector->program->entries.items[i];
    uint64_t invocations = 1;
    count_bindings(needs, described->bindings, described->binding_count);
    if (entry->stage != STAGE_COMPUTE) {
      count_varyings(needs,
                     entry->stage == STAGE_VERTEX ? MAX_VERTEX_ATTRIBUTES
                                                  : MAX_INTER_STAGE_VARIABLES,
                     &entry->parameters);
      count_varyings(needs,
                     entry->stage == STAGE_VERTEX ? MAX_INTER_STAGE_VARIABLES
                                                  : MAX_COLOR_ATTACHMENTS,
                     &entry->results);
    }
    for (uint32_t axis = 0; axis < 3; axis++) {
      raise_to(needs, sizes[axis], described->workgroup_size[axis]);
      invocations = (invocations > UINT32_MAX ? UINT32_MAX : invocations) *
                    described->workgroup_size[axis];
    }
    raise_to(needs, MAX_INVOCATIONS, invocations);
    raise_to(needs, MAX_WORKGROUP_STORAGE, described->workgroup_storage_size);
  }
  spirv2wgsl_limit *limits =
      NEW_ARRAY(inspector->context, spirv2wgsl_limit, DEVICE_LIMIT_COUNT);
  for (uint32_t i = 0; i < DEVICE_LIMIT_COUNT; i++) {
    if (needs[i] > device_limits[i].default_value) {
      limits[reflection->required_limit_count++] =
          (spirv2wgsl_limit){device_limits[i].name, needs[i]};
    }
  }
  reflection->required_limits = limits;
}
