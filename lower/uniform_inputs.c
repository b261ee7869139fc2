// Passes the builtins that are the same in a whole workgroup down as arguments.
// In a private variable, WGSL would count them as divergent.
#include "lower/lower.h"

typedef struct Passing {
  Module *module;
  Variable *input;
  SIDE_ARRAY(Function, const Variable *) takes; // the latest input that it got
} Passing;

static bool names_variable(const Function *function, const Variable *variable) {
  for (uint32_t i = 0; i < function->globals.count; i++) {
    if (function->globals.items[i] == variable) {
      return true;
    }
  }
  return false;
}

static bool takes_input(Passing *passing, const Function *function) {
  return AT(passing->module->context, passing->takes, function) ==
         passing->input;
}

// Takes callees first. Returns whether it changed the function.
static bool pass_down(Passing *passing, Function *function) {
  Module *module = passing->module;
  Variable *input = passing->input;
  bool needs = !function->entry && names_variable(function, input);
  for (uint32_t i = 0; i < function->callees.count; i++) {
    needs |= takes_input(passing, function->callees.items[i]);
  }
  if (!needs) {
    return false;
  }
  AT(module->context, passing->takes, function) = input;
  Node *own = input->node;
  if (!function->entry) {
    Builder builder = builder_at_start(module, function);
    const Variable *parameter =
        new_parameter(module, function, SPACE_VALUE, input->type,
                      system_values[input->varying->system].name);
    own = input->node->replacement =
        build_temporary(&builder, parameter->node, NULL);
  }
  EACH_NODE(node, function) {
    if (node->kind == NODE_CALL && takes_input(passing, node->callee)) {
      Builder builder = builder_before(module, function, node);
      replace_node(
          node, build_longer_call(&builder, node, build_load(&builder, own)));
    }
  }
  input->node->replacement = NULL;
  return true;
}

bool pass_uniform_inputs(Module *module) {
  Passing passing = {.module = module};
  bool has_changed = false;
  for (uint32_t i = 0;
       module->effects & EFFECT_BARRIER && i < module->variables.count; i++) {
    passing.input = module->variables.items[i];
    if (passing.input->space == SPACE_INPUT && passing.input->varying &&
        is_uniform_system(passing.input->varying->system)) {
      EACH_FUNCTION(function, module) {
        has_changed |= pass_down(&passing, function);
      }
    }
  }
  return has_changed;
}
