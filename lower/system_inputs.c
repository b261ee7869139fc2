// The builtin inputs that WGSL lacks, from those that it has.
#include "lower/interface.h"

// In the order of their buffer.
static const SystemValue draw_values[] = {SYSTEM_BASE_VERTEX,
                                          SYSTEM_BASE_INSTANCE,
                                          SYSTEM_DRAW_INDEX, SYSTEM_VIEW_INDEX};

static Node *draw_parameter(Lowering *lowering, SystemValue system) {
  Module *module = lowering->module;
  if (module->options->zero_draw_parameters) {
    return constant_u32(module, 0);
  }
  if (!lowering->draw_parameters) {
    Member *members = NEW_ARRAY(module->context, Member, 4);
    for (uint32_t i = 0; i < 4; i++) {
      members[i] = (Member){.source_name = system_values[draw_values[i]].name,
                            .type = type_scalar(TYPE_I32)};
    }
    const Type *type =
        type_unique_struct(&module->types, "DrawParameters", members, 4);
    type->structure->is_generated = true;
    Variable *buffer = lowering->draw_parameters =
        new_variable(module, SPACE_UNIFORM, type, "draw_parameters");
    buffer->resource = NEW(module->context, Resource);
    *buffer->resource = (Resource){.source = {NO_INDEX, NO_INDEX},
                                   .element = NO_INDEX,
                                   .role = ROLE_DRAW_PARAMETERS};
  }
  uint32_t member = 0;
  while (draw_values[member] != system) {
    member++;
  }
  return build_load(&lowering->builder,
                    build_access_at(&lowering->builder,
                                    lowering->draw_parameters->node, member));
}

static Node *lane_mask(Lowering *lowering, SystemValue system) {
  Builder *builder = &lowering->builder;
  Node *lane = system_value(lowering, SYSTEM_LANE),
       *next = build_binary_with(builder, OP_ADD, lane, 1);
  Node *zero = constant_u32(lowering->module, 0),
       *size = system_value(lowering, SYSTEM_SUBGROUP_SIZE);
  Node *const bounds[SYSTEM_COUNT][2] = {
      [SYSTEM_LANES_EQUAL] = {lane, next},
      [SYSTEM_LANES_GREATER_EQUAL] = {lane, size},
      [SYSTEM_LANES_GREATER] = {next, size},
      [SYSTEM_LANES_LESS_EQUAL] = {zero, next},
      [SYSTEM_LANES_LESS] = {zero, lane}};
  Node *below =
      build_builtin(builder, BUILTIN_LANES_BELOW, NODES(bounds[system][0]));
  return build_binary(
      builder, OP_XOR, below,
      build_builtin(builder, BUILTIN_LANES_BELOW, NODES(bounds[system][1])));
}

static Node *value_when_alone(Lowering *lowering, SystemValue system) {
  Builder *builder = &lowering->builder;
  bool is_compute = lowering->entry->stage == STAGE_COMPUTE;
  if (system == SYSTEM_SUBGROUP_ID && is_compute) {
    return system_parameter(lowering, SYSTEM_LOCAL_INDEX);
  }
  Node *value = constant_u32(lowering->module, system != SYSTEM_LANE);
  for (uint32_t i = 0; system == SYSTEM_NUM_SUBGROUPS && is_compute && i < 3;
       i++) {
    value = build_binary(
        builder, OP_MULTIPLY, value,
        build_convert(builder, TYPE_U32, lowering->entry->workgroup_size[i]));
  }
  return value;
}

Node *system_value(Lowering *lowering, SystemValue system) {
  Module *module = lowering->module;
  Builder *builder = &lowering->builder;
  if (is_subgroup_system(system) && has_lone_invocations(module)) {
    return value_when_alone(lowering, system);
  }
  if (system_values[system].count) {
    return system_parameter(lowering, system);
  }
  switch (system) {
  case SYSTEM_DEVICE_INDEX:
    return constant_u32(module, 0);
  case SYSTEM_WORKGROUP_SIZE: {
    Node *sizes[3];
    for (uint32_t i = 0; i < 3; i++) {
      sizes[i] =
          build_convert(builder, TYPE_U32, lowering->entry->workgroup_size[i]);
    }
    return build_construct(builder, type_vector(TYPE_U32, 3), 3, sizes);
  }
  case SYSTEM_HELPER: // covers no sample
    return build_binary_with(builder, OP_EQUAL,
                             system_parameter(lowering, SYSTEM_SAMPLE_MASK), 0);
  case SYSTEM_SAMPLE_POSITION:
    return build_builtin(
        builder, BUILTIN_FRACT,
        NODES(build_slice(builder, system_parameter(lowering, SYSTEM_POSITION),
                          0, 2)));
  case SYSTEM_POINT_COORD:
    require_points(module, ALLOW_POINT_COORD, "reads PointCoord");
    return build_splat(builder, constant_f32(module, 0.5F), 2);
  case SYSTEM_BASE_VERTEX:
  case SYSTEM_BASE_INSTANCE:
  case SYSTEM_DRAW_INDEX:
  case SYSTEM_VIEW_INDEX:
    return draw_parameter(lowering, system);
  case SYSTEM_POINT_SIZE: // as an input, which has been refused
    return constant_f32(module, 1);
  default:
    return lane_mask(lowering, system);
  }
}
