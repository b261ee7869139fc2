#include "lower/linked.h"

EntryPoint *linked_stage(const Module *module, Stage stage) {
  for (uint32_t i = 0; module->is_linked && i < module->entries.count; i++) {
    if (module->entries.items[i]->stage == stage) {
      return module->entries.items[i];
    }
  }
  return NULL;
}

Variable *find_system(const Module *module, Space space, SystemValue system) {
  for (uint32_t i = 0; i < module->variables.count; i++) {
    Variable *variable = module->variables.items[i];
    if (variable->space == space && variable->varying &&
        variable->varying->system == system &&
        (space == SPACE_INPUT || variable->is_written)) {
      return variable;
    }
  }
  return NULL;
}

void make_private(Module *module, Variable *variable) {
  variable->hint = variable->hint || !variable->varying->system
                       ? variable->hint
                       : system_values[variable->varying->system].name;
  if (module->system_inputs[variable->varying->system] == variable) {
    module->system_inputs[variable->varying->system] = NULL;
  }
  variable->varying = NULL;
  set_space(variable, SPACE_PRIVATE);
}

static uint32_t count_locations(const Type *type) {
  if (is_scalar_or_vector(type)) {
    return 1;
  }
  uint32_t count = 0;
  for (uint32_t i = 0; i < type->count && count < LIMIT_LOCATIONS; i++) {
    count += count_locations(type_child(type, i));
  }
  return count;
}

uint32_t end_of_locations(const VariableList *variables) {
  uint32_t end = 0;
  for (uint32_t i = 0; i < variables->count; i++) {
    const Variable *each = variables->items[i];
    if (each->varying && !each->varying->system) {
      end = max_u32(end, each->varying->location + count_locations(each->type));
    }
  }
  return end;
}

Link add_varying(Module *module, const Type *type, const char *hint) {
  VariableList *lists[] = {&linked_stage(module, STAGE_VERTEX)->outputs,
                           &linked_stage(module, STAGE_FRAGMENT)->inputs};
  uint32_t location =
      max_u32(end_of_locations(lists[0]), end_of_locations(lists[1]));
  Node *nodes[2];
  for (uint32_t i = 0; i < COUNT_OF(lists); i++) {
    Variable *variable =
        new_variable(module, i ? SPACE_INPUT : SPACE_OUTPUT, type, hint);
    variable->varying = NEW(module->context, Varying);
    variable->varying->location = location;
    PUSH(module->context, *lists[i], variable);
    nodes[i] = variable->node;
  }
  return (Link){nodes[0], nodes[1]};
}

BuilderList builders_at_returns(Module *module, Function *function) {
  BuilderList builders = {0};
  EACH_NODE(node, function) {
    if (node->kind == NODE_RETURN) {
      PUSH(module->context, builders, builder_before(module, function, node));
    }
  }
  if (!block_terminates(function->body)) {
    PUSH(module->context, builders,
         builder_at(module, function, function->body, NULL));
  }
  return builders;
}
