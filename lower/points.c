// Points as quads: each is an instance of four vertices, drawn as a strip. The
// vertex shader runs for every corner, and moves its position there.
#include "lower/linked.h"

typedef struct Points {
  Module *module;
  VariableList replaced; // builtins that become private
  Variable *viewport;
} Points;

static Variable *used_system(const EntryPoint *entry, Space space,
                             SystemValue system) {
  for (uint32_t i = 0; i < entry->globals.count; i++) {
    Variable *global = entry->globals.items[i];
    if (global->space == space && global->varying->system == system) {
      return global;
    }
  }
  return NULL;
}

static void refuse_input(Module *module, const EntryPoint *entry,
                         SystemValue system, const char *name) {
  const Variable *input = used_system(entry, SPACE_INPUT, system);
  if (input) {
    module->context->word = input->word;
    report_error(module->context, FAIL_IMPOSSIBLE,
                 "%s is not supported with --points quads", name);
  }
}

// An input of its own, since the shader's may be among those that it replaces.
static Node *load_fresh(Builder *builder, SystemValue system) {
  builder->module->system_inputs[system] = NULL;
  return build_load(builder, system_input(builder->module, system));
}

static void replace_input(Points *points, Builder *builder,
                          const EntryPoint *entry, SystemValue system,
                          Node *value) {
  for (uint32_t i = 0; i < entry->globals.count; i++) {
    Variable *global = entry->globals.items[i];
    if (global->space == SPACE_INPUT && global->varying->system == system) {
      build_store(builder, global->node,
                  build_convert(builder, global->type->scalar, value));
      PUSH(points->module->context, points->replaced, global);
    }
  }
}

// Stages that are translated apart meet at the last location of a default
// device.
static Node *coordinate_varying(Module *module, EntryPoint *entry) {
  bool is_input = entry->stage == STAGE_FRAGMENT;
  VariableList *list = is_input ? &entry->inputs : &entry->outputs;
  uint32_t location =
      default_limit(module->target, MAX_INTER_STAGE_VARIABLES) - 1;
  if (end_of_locations(list) > location) {
    report_error(
        module->context, FAIL_NEEDS_OPTION,
        "PointCoord needs location %u, which is taken; link the stages",
        location);
    location = end_of_locations(list);
  }
  Variable *variable =
      new_variable(module, is_input ? SPACE_INPUT : SPACE_OUTPUT,
                   type_vector(TYPE_F32, 2), "point_coord");
  variable->varying = NEW(module->context, Varying);
  variable->varying->location = location;
  PUSH(module->context, *list, variable);
  return variable->node;
}

static Node *viewport_size(Points *points, Builder *builder) {
  Module *module = points->module;
  const Type *type = type_vector(TYPE_F32, 2);
  if (!points->viewport) {
    points->viewport = new_variable(module, SPACE_UNIFORM, type, "viewport");
    points->viewport->resource =
        new_setless_resource(module, ROLE_VIEWPORT, "viewport");
    points->viewport->layout =
        natural_layout(&module->types, NULL, NULL, type, true);
  }
  return build_load(builder, points->viewport->node);
}

// `corner` is the corner's PointCoord, whose y grows downward.
static void move_to_corner(Points *points, Builder *builder,
                           const Variable *position, const Variable *size,
                           Node *corner) {
  Module *module = points->module;
  Node *centre = build_load(builder, position->node);
  // Vulkan clamps the size to a range that starts at 1 or below.
  Node *pixels = constant_f32(module, 1);
  pixels = size ? build_builtin(builder, BUILTIN_MAX,
                                NODES(build_load(builder, size->node), pixels))
                : pixels;
  Node *signs[] = {constant_f32(module, 2),
                   constant_f32(module, module->options->flip_y ? 2 : -2)};
  Node *way = build_binary(
      builder, OP_MULTIPLY,
      build_binary(builder, OP_SUBTRACT, corner, constant_f32(module, 0.5F)),
      constant_composite(module, corner->type, signs));
  way = build_binary(builder, OP_MULTIPLY, way,
                     build_binary(builder, OP_MULTIPLY, pixels,
                                  build_extract_at(builder, centre, 3)));
  way = build_binary(builder, OP_DIVIDE, way, viewport_size(points, builder));
  Node *moved =
      build_binary(builder, OP_ADD, build_slice(builder, centre, 0, 2), way);
  build_store(
      builder, position->node,
      build_construct(builder, centre->type,
                      NODES(moved, build_slice(builder, centre, 2, 2))));
}

static void lower_vertex(Points *points, EntryPoint *entry, Node *coordinates) {
  Module *module = points->module;
  const Variable *position = used_system(entry, SPACE_OUTPUT, SYSTEM_POSITION),
                 *size = used_system(entry, SPACE_OUTPUT, SYSTEM_POINT_SIZE);
  BuilderList returns = builders_at_returns(module, entry->function);
  Builder builder = builder_at_start(module, entry->function);
  Node *index = load_fresh(&builder, SYSTEM_VERTEX_INDEX);
  if (used_system(entry, SPACE_INPUT, SYSTEM_VERTEX_INDEX)) {
    replace_input(points, &builder, entry, SYSTEM_VERTEX_INDEX,
                  load_fresh(&builder, SYSTEM_INSTANCE_INDEX));
  }
  // Instances are points here, so the host draws each real instance apart and
  // passes its index as the base instance. The true base is then unknown.
  refuse_input(module, entry, SYSTEM_BASE_INSTANCE, "BaseInstance");
  if (used_system(entry, SPACE_INPUT, SYSTEM_INSTANCE_INDEX)) {
    replace_input(points, &builder, entry, SYSTEM_INSTANCE_INDEX,
                  load_fresh(&builder, SYSTEM_BASE_INSTANCE));
  }
  Node *column = build_binary_with(&builder, OP_AND, index, 1),
       *row = build_binary_with(&builder, OP_SHIFT_RIGHT, index, 1);
  Node *corner = build_convert(
      &builder, TYPE_F32,
      build_construct(&builder, type_vector(TYPE_U32, 2), NODES(column, row)));
  corner->name = "corner";
  if (coordinates) {
    build_store(&builder, coordinates, corner);
  }
  for (uint32_t i = 0; position && i < returns.count; i++) {
    move_to_corner(points, &returns.items[i], position, size, corner);
  }
}

// A pixel on the diagonal is shaded once for each triangle that covers some of
// its samples.
static void require_one_sample(Module *module, const char *what) {
  if (module->options->samples != 1) {
    Problem *problem =
        report_error(module->context, FAIL_NEEDS_OPTION,
                     "with --points quads, %s right only for targets of one "
                     "sample; say so with --samples 1",
                     what);
    add_fix(module->context, problem, "--samples", "1");
    problem->is_guess = true;
  }
}

static void check_samples(Module *module, const EntryPoint *entry) {
  const Variable *mask = used_system(entry, SPACE_INPUT, SYSTEM_SAMPLE_MASK);
  if (mask) {
    module->context->word = mask->word;
    require_one_sample(module, "the input SampleMask is");
  }
  if (entry->function->effects & EFFECT_STORES) {
    blame_effect(module, entry, EFFECT_STORES);
    require_one_sample(module, "a fragment's stores and atomics are");
  }
}

static void lower_fragment(Points *points, EntryPoint *entry,
                           Node *coordinates) {
  Builder builder = builder_at_start(points->module, entry->function);
  refuse_input(points->module, entry, SYSTEM_PRIMITIVE_INDEX, "PrimitiveId");
  check_samples(points->module, entry);
  replace_input(points, &builder, entry, SYSTEM_FRONT_FACING,
                constant_bool(points->module, true));
  if (coordinates) {
    replace_input(points, &builder, entry, SYSTEM_POINT_COORD,
                  build_load(&builder, coordinates));
  }
}

// All corners have the same values, which interpolation could only round.
static void flatten_inputs(const EntryPoint *fragment) {
  for (uint32_t i = 0; i < fragment->inputs.count; i++) {
    Varying *varying = fragment->inputs.items[i]->varying;
    if (varying && !varying->system && varying->sampling != SAMPLING_SAMPLE) {
      varying->interpolation = INTERPOLATE_FLAT;
    }
  }
}

// Where a refusal asks for quads, its fixes must cover what quads need too.
static void foresee_quads(Module *module) {
  for (uint32_t i = 0; i < module->entries.count; i++) {
    const EntryPoint *entry = module->entries.items[i];
    uint32_t needed = module->approximations & 1U << ALLOW_POINT_SIZE;
    if (used_system(entry, SPACE_INPUT, SYSTEM_POINT_COORD)) {
      needed |= 1U << ALLOW_POINT_COORD;
    }
    if (entry->stage == STAGE_FRAGMENT && needed & ~module->options->allowed) {
      check_samples(module, entry);
    }
  }
}

bool lower_points(Module *module) {
  if (!module->options->draws_quads) {
    foresee_quads(module);
    return false;
  }
  Points points = {.module = module};
  const EntryPoint *fragment = linked_stage(module, STAGE_FRAGMENT);
  bool is_linked = fragment && linked_stage(module, STAGE_VERTEX);
  Link link = {0};
  if (is_linked) {
    flatten_inputs(fragment);
    link = used_system(fragment, SPACE_INPUT, SYSTEM_POINT_COORD)
               ? add_varying(module, type_vector(TYPE_F32, 2), "point_coord")
               : link;
  }
  for (uint32_t i = 0; i < module->entries.count; i++) {
    EntryPoint *entry = module->entries.items[i];
    module->context->word = entry->function->word;
    if (entry->stage == STAGE_VERTEX) {
      lower_vertex(&points, entry,
                   module->is_linked ? link.output
                                     : coordinate_varying(module, entry));
    } else if (entry->stage == STAGE_FRAGMENT) {
      bool is_apart =
          !is_linked && used_system(entry, SPACE_INPUT, SYSTEM_POINT_COORD);
      lower_fragment(&points, entry,
                     is_apart ? coordinate_varying(module, entry) : link.input);
    }
  }
  for (uint32_t i = 0; i < points.replaced.count; i++) {
    if (points.replaced.items[i]->varying) {
      make_private(module, points.replaced.items[i]);
    }
  }
  return true;
}
