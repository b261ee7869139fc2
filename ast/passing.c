#include "ast/passing.h"

#include "ast/builder.h"

static bool names_variable(const Function *function, const Variable *variable) {
  for (uint32_t i = 0; i < function->globals.count; i++) {
    if (function->globals.items[i] == variable) {
      return true;
    }
  }
  return false;
}

uint32_t count_takers(Passing *passing, Variable *input) {
  uint32_t count = 0;
  passing->input = input;
  EACH_FUNCTION(function, passing->module) {
    bool needs = !function->entry && names_variable(function, input);
    for (uint32_t i = 0; i < function->callees.count; i++) {
      needs |= takes_input(passing, function->callees.items[i]);
    }
    AT(passing->module->context, passing->takes, function) =
        needs ? input : NULL;
    count += needs && !function->entry;
  }
  return count;
}

static void pass_down(Passing *passing, Function *function) {
  Module *module = passing->module;
  Variable *input = passing->input;
  Node *own = input->node;
  if (!function->entry) {
    Builder builder = builder_at_start(module, function);
    const char *hint = input->hint || !input->varying->system
                           ? input->hint
                           : system_values[input->varying->system].name;
    const Variable *parameter =
        new_parameter(module, function, SPACE_VALUE, input->type, hint);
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
}

void pass_input_down(Passing *passing) {
  EACH_FUNCTION(function, passing->module) {
    if (takes_input(passing, function)) {
      pass_down(passing, function);
    }
  }
}
