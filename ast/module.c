#include "ast/module.h"

enum {
  VERTEX = 1 << STAGE_VERTEX,
  FRAGMENT = 1 << STAGE_FRAGMENT,
  COMPUTE = 1 << STAGE_COMPUTE,
};

const SystemValueInfo system_values[SYSTEM_COUNT] = {
    {"", 0, 0, 0, 0, 0},
#define SYSTEM(id, ...) {__VA_ARGS__},
#include "ast/system_values.def"
#undef SYSTEM
};

const char *const stage_names[3] = {"vertex", "fragment", "compute"};

const SpaceInfo spaces[SPACE_COUNT] = {
    [SPACE_FUNCTION] = {"function", .is_memory = true, .is_own = true},
    [SPACE_PRIVATE] = {"private", .is_memory = true, .is_own = true},
    [SPACE_WORKGROUP] = {"workgroup", .is_memory = true, .is_shared = true,
                         .has_layout = true},
    [SPACE_UNIFORM] = {"uniform", .is_memory = true, .has_layout = true},
    [SPACE_STORAGE] = {"storage", .is_memory = true, .is_shared = true,
                       .has_layout = true},
    [SPACE_IMMEDIATE] = {"immediate", .is_memory = true, .has_layout = true},
    [SPACE_INPUT] = {"input", .is_memory = true},
    [SPACE_OUTPUT] = {"output", .is_memory = true},
    [SPACE_HANDLE] = {.name = "handle"},
    [SPACE_VALUE] = {.name = "value"},
    [SPACE_OVERRIDE] = {"override", .is_static = true},
    [SPACE_CONSTANT] = {"const", .is_static = true},
};

Block *new_block(Module *module, Node *parent) {
  Block *block = arena_take(module->context, sizeof(Block), true);
  *block = (Block){.parent = parent, .number = module->block_count++};
  return block;
}

Variable *new_variable(Module *module, Space space, const Type *type,
                       const char *hint) {
  Variable *variable = NEW(module->context, Variable);
  variable->number = module->variables.count;
  variable->type = type;
  variable->hint = hint;
  variable->id = variable->member = NO_INDEX;
  variable->word = module->context->word;
  variable->node = new_node(module, NODE_NAME, type, 0);
  variable->node->variable = variable;
  set_space(variable, space);
  PUSH(module->context, module->variables, variable);
  return variable;
}

void set_space(Variable *variable, Space space) {
  variable->space = (uint8_t)space;
  variable->node->kind = spaces[space].is_memory ? NODE_VARIABLE : NODE_NAME;
}

void set_type(Module *module, Variable *variable, const Type *type) {
  variable->node->type = variable->type = type;
  module->forms |= type->forms;
}

Variable *new_local(Module *module, Function *function, const Type *type,
                    const char *hint) {
  if (!type->is_constructible) {
    fail(module->context,
         type->kind == TYPE_ARRAY && type->count ? FAIL_LIMIT : FAIL_INVALID,
         "%s cannot be a variable's value; arrays hold at most %d elements "
         "outside buffers",
         type_description(type), LIMIT_WGSL_CONSTRUCTED);
  }
  Variable *variable = new_variable(module, SPACE_FUNCTION, type, hint);
  make_local(module, function, variable);
  return variable;
}

void make_local(Module *module, Function *function, Variable *variable) {
  variable->space = SPACE_FUNCTION;
  variable->is_parameter = false;

  PUSH(module->context, function->locals, variable);
}

Variable *new_parameter(Module *module, Function *function, Space space,
                        const Type *type, const char *hint) {
  if (function->parameters.count == LIMIT_WGSL_PARAMETERS) {
    fail(module->context, FAIL_LIMIT,
         "a function needs more than %d parameters", LIMIT_WGSL_PARAMETERS);
  }
  Variable *parameter = new_variable(module, space, type, hint);
  parameter->is_parameter = true;
  PUSH(module->context, function->parameters, parameter);
  return parameter;
}

Variable *copy_variable(Module *module, const Variable *original,
                        const Type *type) {
  Variable *copy = new_variable(module, original->space, type, NULL);
  Node *node = copy->node;
  uint32_t number = copy->number;
  *copy = *original;
  copy->node = node;
  copy->type = type;
  copy->number = number;
  if (original->resource) {
    copy->resource = NEW(module->context, Resource);
    *copy->resource = *original->resource;
  }
  return copy;
}

Function *new_function(Module *module, const Type *result, const char *hint) {
  Function *function = NEW(module->context, Function);
  function->number = module->function_count++;
  function->result = result;
  function->hint = hint;
  function->body = new_block(module, NULL);
  function->word = module->context->word;
  return function;
}

Node *system_input(Module *module, SystemValue system) {
  if (!module->system_inputs[system]) {
    const SystemValueInfo *info = &system_values[system];
    Variable *variable =
        new_variable(module, SPACE_INPUT,
                     type_vector(info->scalar, max_u32(info->count, 1)), NULL);
    variable->varying = NEW(module->context, Varying);
    variable->varying->system = (uint8_t)system;
    variable->is_temporary = true;
    module->system_inputs[system] = variable;
  }
  return module->system_inputs[system]->node;
}

void finish_replacing(const Function *function) {
  EACH_NODE(node, function) {}
}

bool has_overrides(const Module *module) {
  for (uint32_t i = 0; i < module->overrides.count; i++) {
    if (!module->overrides.items[i]->is_frozen) {
      return true;
    }
  }
  return false;
}

void require_feature(Module *module, Feature feature, const char *purpose) {
  if (!target_has(module->target, 1U << feature)) {
    const char *name = features[feature].name;
    add_fix(module->context,
            report_error(module->context, FAIL_NEEDS_OPTION,
                         "the shader needs the feature %s %s, and the target "
                         "lacks it; if your devices have it, pass --feature %s",
                         name, purpose, name),
            "--feature", name);
  }
}

void require_approximation(Module *module, Approximation approximation,
                           const char *what) {
  if (!(module->options->allowed >> approximation & 1)) {
    uint32_t length = 0;
    const char *name = word_at(APPROXIMATION_NAMES, approximation, &length);
    name = arena_string(module->context, name, length);
    add_fix(module->context,
            report_error(module->context, FAIL_NEEDS_OPTION,
                         "%s; to accept an approximation, pass --allow %s",
                         what, name),
            "--allow", name);
  }
  module->approximations |= 1U << approximation;
}

const char *variable_label(const Variable *variable) {
  if (variable->source_name) {
    return variable->source_name;
  }
  return variable->hint ? variable->hint : "(unnamed)";
}

const char *option_key(Context *context, const Resource *resource) {
  return resource->separated_by
             ? resource->separated_by->name
             : arena_format(context, "%u:%u", resource->source.group,
                            resource->source.binding);
}

void require_points(Module *module, Approximation approximation,
                    const char *what) {
  if (module->options->draws_quads) {
    return;
  }
  module->approximations |= 1U << approximation;
  if (!(module->options->allowed >> approximation & 1)) {
    add_fix(module->context,
            report_error(module->context, FAIL_NEEDS_OPTION,
                         "the shader %s, but WebGPU's points cover one pixel; "
                         "accept that with --allow %s, or pass --points quads",
                         what,
                         approximation == ALLOW_POINT_SIZE ? "point-size"
                                                           : "point-coord"),
            "--points", "quads");
  }
}
