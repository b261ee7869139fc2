#include "lower/ports.h"

static bool names_variable(const Function *function, const Variable *variable) {
  for (uint32_t i = 0; i < function->globals.count; i++) {
    if (function->globals.items[i] == variable) {
      return true;
    }
  }
  return false;
}

// Functions that need the input get `stamp`.
static void pass_down(Module *module, Function *function, Variable *input,
                      uint32_t stamp) {
  bool needs = names_variable(function, input);
  for (uint32_t i = 0; i < function->callees.count; i++) {
    needs |= function->callees.items[i]->stamp == stamp;
  }
  if (!needs) {
    return;
  }
  function->stamp = stamp;
  Node *own = input->node;
  if (!function->entry) {
    Builder builder = {module, function, function->body, function->body->first};
    const Variable *parameter =
        new_parameter(module, function, SPACE_VALUE, input->type,
                      system_values[input->varying->system].name);
    own = build_temporary(&builder, parameter->node, NULL);
    forward_node(input->node, own);
  }
  EACH_NODE(node, function) {
    resolve_operands(node);
    if (node->kind == NODE_CALL && node->callee->stamp == stamp) {
      Builder builder = builder_before(module, function, node);
      Node **arguments = NEW_ARRAY(module->context, Node *, node->count + 1U);
      memcpy(arguments, node->operands, node->count * sizeof(Node *));
      arguments[node->count] = build_load(&builder, own);
      replace_node(node, build_call(&builder, node->callee, node->count + 1U,
                                    arguments));
    }
  }
  forward_node(input->node, NULL);
}

void pass_uniform_inputs(Module *module) {
  for (uint32_t i = 0; i < module->entries.count; i++) {
    const VariableList *globals = &module->entries.items[i]->globals;
    for (uint32_t j = 0; j < globals->count; j++) {
      Variable *input = globals->items[j];
      if (input->space == SPACE_INPUT && input->reads &&
          is_uniform_system(input->varying->system)) {
        uint32_t stamp = ++module->stamp;
        for (uint32_t k = 0; k < module->functions.count; k++) {
          pass_down(module, module->functions.items[k], input, stamp);
        }
        input->reads = 0;
      }
    }
  }
}
