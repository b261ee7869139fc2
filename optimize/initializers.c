// glslang initializes global variables at the top of main. Moving that back to
// the declarations also shows which of them are constants.
#include "optimize/optimize.h"

static void find_writes(const Module *module) {
  for (uint32_t i = 0; i < module->functions.count; i++) {
    EACH_NODE(node, module->functions.items[i]) {

      if (node->kind == NODE_STORE) {
        root_of(node->operands[0])->is_written = true;
      }
    }
  }
}

// Other uses may share the constant, and must not take the variable's name.
static void name_constant(Module *module, Variable *variable) {
  variable->initializer = copy_constant(module, variable->initializer, false);
  variable->initializer->name = variable->hint;
}

bool hoist_initializers(Module *module) {
  const EntryPoint *entry = module->entries.items[0];
  Node *node = module->entries.count == 1 ? entry->function->body->first : NULL;
  bool has_hoisted = false;
  for (; node && node->kind == NODE_STORE &&
         node->operands[0]->kind == NODE_VARIABLE;
       node = node->next) {

    Variable *variable = node->operands[0]->variable;
    if (variable->space == SPACE_PRIVATE && is_constant(node->operands[1]) &&
        !node->operands[1]->is_non_finite && !variable->initializer) {
      variable->initializer = node->operands[1];
      variable->is_written = false;
      has_hoisted = true;
      unlink_node(node);
    } else if (variable->space == SPACE_PRIVATE) {
      break;
    }
  }
  if (has_hoisted) {
    find_writes(module);
  }
  for (uint32_t i = 0; i < module->entries.count; i++) {
    const VariableList *globals = &module->entries.items[i]->globals;
    for (uint32_t j = 0; j < globals->count; j++) {
      Variable *global = globals->items[j];
      if (global->space != SPACE_PRIVATE || !global->initializer ||
          global->is_written) {
        continue;
      }

      if (!global->initializer->name) {
        name_constant(module, global);
      }
    }
  }
  return has_hoisted;
}
