#include "ast/module.h"

enum {
  VERTEX = 1 << STAGE_VERTEX,
  FRAGMENT = 1 << STAGE_FRAGMENT,
  COMPUTE = 1 << STAGE_COMPUTE,
};

const SystemValueInfo system_values[SYSTEM_COUNT] = {
    {"", 0, 0, 0, 0},
#define SYSTEM(id, ...) {__VA_ARGS__},
#include "ast/system_values.def"
#undef SYSTEM
};

const char *const stage_names[3] = {"vertex", "fragment", "compute"};

Block *new_block(Module *module, Node *parent) {
  Block *block = arena_take(module->context, sizeof(Block), true);
  *block = (Block){.parent = parent};
  return block;
}

Variable *new_variable(Module *module, Space space, const Type *type,
                       const char *hint) {
  Variable *variable = NEW(module->context, Variable);
  variable->space = (uint8_t)space;
  variable->type = type;
  variable->hint = hint;
  variable->id = NO_INDEX;
  variable->word = module->context->word;
  variable->node = new_node(
      module, space >= SPACE_HANDLE ? NODE_NAME : NODE_VARIABLE, type, 0);
  variable->node->variable = variable;
  variable->node->flags =
      (space == SPACE_FUNCTION || space == SPACE_VALUE ? 0
                                                       : NODE_NAMES_GLOBAL) |
      (space >= SPACE_OVERRIDE ? NODE_STATIC : 0);
  return variable;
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
  variable->node->flags = NODE_NAMES_LOCAL;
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
  *copy = *original;
  copy->node = node;
  copy->type = type;
  copy->note = NULL;
  copy->stamp = 0;
  if (original->resource) {
    copy->resource = NEW(module->context, Resource);
    *copy->resource = *original->resource;
  }
  return copy;
}

Function *new_function(Module *module, const Type *result, const char *hint) {
  Function *function = NEW(module->context, Function);
  function->result = result;
  function->hint = hint;
  function->body = new_block(module, NULL);
  function->word = module->context->word;
  return function;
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
