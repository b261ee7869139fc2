// glslang passes every argument as a pointer to a temporary copy. A parameter
// goes by value if the callee only reads it, or if no caller looks at it
// afterwards. An `out` or `inout` argument that is copied straight back is
// passed itself.
#include "lower/lower.h"

enum { LONGEST_SEARCH = 64 };

// The `note` of a local variable or a pointer parameter.
typedef struct Traffic {
  uint32_t loads, stores, passes;
  Node *store;      // the last that writes all of it
  bool is_written;  // by the function or a callee
  bool is_observed; // by a caller, after the call
  bool is_set_first;
  bool by_value;
} Traffic;

static Traffic *traffic_of(const Node *reference) {
  const Variable *root = is_reference(reference) ? root_of(reference) : NULL;
  return root && root->space == SPACE_FUNCTION ? root->note : NULL;
}

static void begin_counting(Module *module, const VariableList *variables) {
  Traffic *all = NEW_ARRAY(module->context, Traffic, variables->count);
  for (uint32_t i = 0; i < variables->count; i++) {
    variables->items[i]->note = &all[i];
  }
}

static Traffic *parameter_traffic(const Node *call, uint32_t index) {
  return call->callee->parameters.items[index]->note;
}

static void count_use(const Function *function, Node *node,
                      bool may_have_returned) {
  for (uint32_t i = 0; node->kind == NODE_CALL && i < node->count; i++) {
    Traffic *traffic = traffic_of(node->operands[i]);
    if (traffic) {
      traffic->passes++;
      traffic->is_written |= parameter_traffic(node, i)->is_written;
    }
  }
  node->flags |= node->kind == NODE_ACCESS ? NODE_PASSED : 0;
  Traffic *traffic = node->kind == NODE_LOAD || node->kind == NODE_STORE
                         ? traffic_of(node->operands[0])
                         : NULL;
  if (traffic && node->kind == NODE_LOAD) {
    traffic->loads++;
  } else if (traffic) {
    traffic->store = node->operands[0]->kind == NODE_VARIABLE ? node : NULL;
    traffic->is_set_first |= traffic->store && node->block == function->body &&
                             !traffic->loads && !traffic->passes &&
                             !may_have_returned;
    traffic->stores++;
    traffic->is_written = true;
  }
}

// Returns whether the function may have returned by the end of the block.
static bool count_uses(const Function *function, const Block *block,
                       bool may_have_returned) {
  for (Node *node = block->first; node; node = node->next) {
    if (operand_may_have(node, NODE_FORWARDED | NODE_PASSED)) {
      resolve_each_operand(node);
      count_use(function, node, may_have_returned);
    }
    if (node->kind < NODE_RETURN) {
      continue;
    }
    may_have_returned |= node->kind == NODE_RETURN;
    for (const Block *child = has_blocks(node) ? node->blocks : NULL; child;
         child = child->sibling) {
      may_have_returned = count_uses(function, child, may_have_returned);
    }
  }
  return may_have_returned;
}

// Counts only for parameters and arguments, and not at all where each argument
// goes by value anyway.
static void count_traffic(Module *module, Function *function) {
  begin_counting(module, &function->parameters);
  begin_counting(module, &function->locals);
  bool matters = false;
  for (uint32_t i = 0; i < function->parameters.count; i++) {
    const Variable *parameter = function->parameters.items[i];
    parameter->node->flags |= NODE_PASSED;
    matters |= parameter->space == SPACE_FUNCTION;
  }
  for (uint32_t i = 0; i < function->operations.count; i++) {
    const Node *node = resolved(function->operations.items[i]);
    for (uint32_t j = 0; node->kind == NODE_CALL && j < node->count; j++) {
      resolved(node->operands[j])->flags |= NODE_PASSED;
      matters |= parameter_traffic(node, j)->is_written;
    }
  }
  if (matters) {
    count_uses(function, function->body, false);
  }
}

// Whether `first` comes shortly before `call` with no write to `variable`
// between.
static bool reaches(const Node *first, const Node *call, const Node *variable) {
  const Node *node = first->block == call->block ? first->next : NULL;
  for (uint32_t i = 0; node && node != call && i < LONGEST_SEARCH;
       node = node->next, i++) {
    if (has_blocks(node) ||
        (node->kind == NODE_STORE &&
         root_of(node->operands[0]) == variable->variable)) {
      return false;
    }
    for (uint32_t j = 0; node->kind == NODE_CALL && j < node->count; j++) {
      if (node->operands[j] == variable) {
        return false;
      }
    }
  }
  return node == call;
}

static bool is_copy_for(const Node *call, const Node *argument,
                        uint32_t loads) {
  const Traffic *traffic = traffic_of(argument);
  return !argument->variable->is_parameter && traffic->passes == 1 &&
         traffic->loads == loads &&
         (traffic->stores ? traffic->stores == 1 && traffic->store &&
                                reaches(traffic->store, call, argument)
                          : loads);
}

static void find_observers(const Function *function) {
  for (uint32_t k = 0; k < function->operations.count; k++) {
    const Node *node = resolved(function->operations.items[k]);
    for (uint32_t i = 0; node->kind == NODE_CALL && i < node->count; i++) {
      if (traffic_of(node->operands[i]) &&
          !is_copy_for(node, node->operands[i], 0)) {
        parameter_traffic(node, i)->is_observed = true;
      }
    }
  }
}

static uint32_t argument_index(const Node *call, const Node *reference) {
  uint32_t index = 0;
  while (index < call->count && call->operands[index] != reference) {
    index++;
  }
  return index;
}

// Takes `load copy; store variable` after a call. Returns the node after them,
// or NULL if they do not copy an argument back.
static Node *pass_directly(Node *call, Node *load) {
  Node *store = load && load->kind == NODE_LOAD ? load->next : NULL;
  if (!store || store->kind != NODE_STORE || store->operands[1] != load) {
    return NULL;
  }
  Node *copy = load->operands[0], *variable = store->operands[0];
  uint32_t index = argument_index(call, copy);
  if (index == call->count || variable->kind != NODE_VARIABLE ||
      !traffic_of(variable) || !is_copy_for(call, copy, 1) ||
      argument_index(call, variable) < call->count) {
    return NULL;
  }
  const Node *given =
      traffic_of(copy)->store ? traffic_of(copy)->store->operands[1] : NULL;
  bool starts_alike = given && given->kind == NODE_LOAD &&
                      given->operands[0] == variable &&
                      reaches(given, call, variable);
  // Outside loops, a copy that nothing has stored to is undefined.
  bool start_is_unused = parameter_traffic(call, index)->is_set_first ||
                         (!given && !call->block->parent);
  if (!starts_alike && !start_is_unused) {
    return NULL;
  }
  call->operands[index] = load->operands[0] = variable;
  unlink_node(store);
  return store->next;
}

static void rewrite_call(Module *module, Function *function, Node *call) {
  Builder builder = builder_before(module, function, call);
  for (uint32_t i = 0; i < call->count; i++) {
    if (parameter_traffic(call, i)->by_value) {
      call->operands[i] = build_load(&builder, call->operands[i]);
    }
  }
  for (Node *next = call->next; next;) {
    next = pass_directly(call, next);
  }
}

static void take_by_value(Module *module, Function *function, uint32_t index) {
  Variable *local = function->parameters.items[index],
           *parameter = copy_variable(module, local, local->type);
  const Traffic *traffic = parameter->note = local->note;
  parameter->space = SPACE_VALUE;
  parameter->node->kind = NODE_NAME;
  if (traffic->is_written && local->hint) {
    parameter->hint = arena_join(module->context, local->hint, "_in");
  }
  function->parameters.items[index] = parameter;
  make_local(module, function, local);
  local->is_temporary = !traffic->is_written;
  build_store(
      &(Builder){module, function, function->body, function->body->first},
      local->node, parameter->node);
}

void lower_parameters(Module *module) {
  const FunctionList *functions = &module->functions;
  bool has_pointers = false;
  for (uint32_t i = 0; i < functions->count; i++) {
    for (uint32_t j = 0; j < functions->items[i]->parameters.count; j++) {
      has_pointers |=
          functions->items[i]->parameters.items[j]->space == SPACE_FUNCTION;
    }
  }
  if (!has_pointers) {
    return;
  }
  for (uint32_t i = 0; i < functions->count; i++) {
    count_traffic(module, functions->items[i]);
  }
  for (uint32_t i = 0; i < functions->count; i++) {
    find_observers(functions->items[i]);
  }
  for (uint32_t i = 0; i < functions->count; i++) {
    Function *function = functions->items[i];
    for (uint32_t j = 0; j < function->operations.count; j++) {
      Node *node = resolved(function->operations.items[j]);
      if (node->kind == NODE_CALL) {
        rewrite_call(module, function, node);
      }
    }
    for (uint32_t j = function->parameters.count; j--;) {
      Traffic *traffic = function->parameters.items[j]->note;
      traffic->by_value =
          function->parameters.items[j]->space == SPACE_FUNCTION &&
          (!traffic->is_written || !traffic->is_observed);
      if (traffic->by_value) {
        take_by_value(module, function, j);
      }
    }
  }
}
