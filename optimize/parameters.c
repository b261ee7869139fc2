// glslang passes every argument as a pointer to a temporary copy. A parameter
// goes by value if the callee only reads it, or if no caller looks at it
// afterwards. An `out` or `inout` argument that is copied straight back is
// passed itself. That takes a whole local variable; for another destination,
// such as a global or a member, a void callee returns the `out` value instead.
#include "optimize/optimize.h"

enum { LONGEST_SEARCH = 64 };

// Of a local variable or a parameter.
typedef struct Traffic {
  uint32_t loads, stores, passes;
  Node *store;      // the last that writes all of it
  bool is_written;  // by the function or a callee
  bool is_observed; // by a caller, after the call
  bool is_set_first;
  bool by_value;
} Traffic;

typedef struct Parameters {
  Module *module;
  SIDE_ARRAY(Variable, Traffic) traffic;
  SIDE_ARRAY(Function, NodeList) calls;
  SIDE_ARRAY(Function, uint32_t) returned; // a parameter's index, plus 1
} Parameters;

// NULL unless it refers to a local variable or through a pointer parameter.
static Traffic *traffic_of(Parameters *pass, const Node *reference) {
  const Variable *root = is_reference(reference) ? root_of(reference) : NULL;
  return root && root->space == SPACE_FUNCTION
             ? &AT(pass->module->context, pass->traffic, root)
             : NULL;
}

static Traffic *parameter_traffic(Parameters *pass, const Function *function,
                                  uint32_t index) {
  const Variable *parameter = function->parameters.items[index];
  return &AT(pass->module->context, pass->traffic, parameter);
}

static NodeList *calls_of(Parameters *pass, const Function *function) {
  return &AT(pass->module->context, pass->calls, function);
}

static void count_use(Parameters *pass, const Function *function, Node *node,
                      bool may_have_returned) {
  for (uint32_t i = 0; node->kind == NODE_CALL && i < node->count; i++) {
    Traffic *traffic = traffic_of(pass, node->operands[i]);
    if (traffic) {
      traffic->passes++;
      traffic->is_written |=
          parameter_traffic(pass, node->callee, i)->is_written;
    }
  }

  Traffic *traffic = node->kind == NODE_LOAD || node->kind == NODE_STORE
                         ? traffic_of(pass, node->operands[0])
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

// Takes callees first.
static void count_traffic(Parameters *pass, const Function *function) {
  bool may_have_returned = false;
  for (uint32_t i = 0; !function->callees.count; i++) {
    if (i == function->parameters.count) {
      return;
    }
    if (function->parameters.items[i]->space == SPACE_FUNCTION) {
      break;
    }
  }
  EACH_NODE(node, function) {
    if (node->kind == NODE_CALL) {
      NodeList *calls = calls_of(pass, function);
      PUSH(pass->module->context, *calls, node);
    }
    count_use(pass, function, node, may_have_returned);
    may_have_returned |= node->kind == NODE_RETURN;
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

static bool is_copy_for(Parameters *pass, const Node *call,
                        const Node *argument, uint32_t loads) {
  const Traffic *traffic = traffic_of(pass, argument);
  return !argument->variable->is_parameter && traffic->passes == 1 &&
         traffic->loads == loads &&
         (traffic->stores ? traffic->stores == 1 && traffic->store &&
                                reaches(traffic->store, call, argument)
                          : loads);
}

static void find_observers(Parameters *pass, const Function *function) {
  const NodeList *calls = calls_of(pass, function);
  for (uint32_t k = 0; k < calls->count; k++) {
    const Node *node = calls->items[k];
    for (uint32_t i = 0; i < node->count; i++) {
      if (traffic_of(pass, node->operands[i]) &&
          !is_copy_for(pass, node, node->operands[i], 0)) {
        parameter_traffic(pass, node->callee, i)->is_observed = true;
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
static Node *pass_directly(Parameters *pass, Node *call, Node *load) {
  Node *store = load && load->kind == NODE_LOAD ? load->next : NULL;
  if (!store || store->kind != NODE_STORE || store->operands[1] != load) {
    return NULL;
  }
  Node *copy = load->operands[0], *variable = store->operands[0];
  uint32_t index = argument_index(call, copy);
  if (index == call->count || variable->kind != NODE_VARIABLE ||
      !traffic_of(pass, variable) || !is_copy_for(pass, call, copy, 1) ||
      argument_index(call, variable) < call->count) {
    return NULL;
  }
  const Node *given = traffic_of(pass, copy)->store
                          ? traffic_of(pass, copy)->store->operands[1]
                          : NULL;
  bool starts_alike = given && given->kind == NODE_LOAD &&
                      given->operands[0] == variable &&
                      reaches(given, call, variable);
  // Outside loops, a copy that nothing has stored to is undefined.
  bool start_is_unused =
      parameter_traffic(pass, call->callee, index)->is_set_first ||
      (!given && !call->block->parent);
  if (!starts_alike && !start_is_unused) {
    return NULL;
  }
  call->operands[index] = load->operands[0] = variable;
  unlink_node(store);
  return store->next;
}

static uint32_t *returned_of(Parameters *pass, const Function *function) {
  return &AT(pass->module->context, pass->returned, function);
}

// Whether an argument is a temporary that only carries a value out.
static bool is_better_returned(Parameters *pass, const Node *call,
                               uint32_t index) {
  const Node *argument = call->operands[index];
  const Traffic *traffic = traffic_of(pass, argument);
  return traffic && call->type->kind == TYPE_VOID &&
         parameter_traffic(pass, call->callee, index)->is_set_first &&
         argument->type->scalar != TYPE_VOID &&
         argument->variable->is_temporary && !traffic->stores &&
         is_copy_for(pass, call, argument, 1);
}

static void rewrite_call(Parameters *pass, Function *function, Node *call) {
  Builder builder = builder_before(pass->module, function, call);
  for (uint32_t i = 0; i < call->count; i++) {
    if (parameter_traffic(pass, call->callee, i)->by_value) {
      call->operands[i] = build_load(&builder, call->operands[i]);
    }
  }
  for (Node *next = call->next; next;) {
    next = pass_directly(pass, call, next);
  }
  for (uint32_t i = 0; i < call->count; i++) {
    if (is_better_returned(pass, call, i)) {
      *returned_of(pass, call->callee) = i + 1;
    }
  }
}

static void take_by_value(Parameters *pass, Function *function,
                          uint32_t index) {
  Module *module = pass->module;
  Traffic traffic = *parameter_traffic(pass, function, index);
  Variable *local = function->parameters.items[index],
           *parameter = copy_variable(module, local, local->type);
  set_space(parameter, SPACE_VALUE);
  if (traffic.is_written && local->hint) {
    parameter->hint = arena_join(module->context, local->hint, "_in");
  }
  function->parameters.items[index] = parameter;
  traffic.by_value = true;
  *parameter_traffic(pass, function, index) = traffic;
  make_local(module, function, local);
  local->is_temporary = !traffic.is_written;
  Builder builder = builder_at_start(module, function);
  build_store(&builder, local->node, parameter->node);
}

static void return_parameter(Parameters *pass, Function *function,
                             uint32_t index) {
  Module *module = pass->module;
  VariableList *parameters = &function->parameters;
  Variable *local = parameters->items[index];
  local->is_temporary = parameter_traffic(pass, function, index)->stores == 1;
  memmove(parameters->items + index, parameters->items + index + 1,
          (--parameters->count - index) * sizeof(Variable *));
  make_local(module, function, local);
  function->result = local->type;
  EACH_NODE(node, function) {
    if (node->kind == NODE_RETURN) {
      Builder builder = builder_before(module, function, node);
      build_return(&builder, build_load(&builder, local->node));
      unlink_node(node);
    }
  }
  if (!block_terminates(function->body)) {
    Builder builder = builder_at(module, function, function->body, NULL);
    build_return(&builder, build_load(&builder, local->node));
  }
}

static void store_result(Module *module, Function *function, Node *call,
                         uint32_t index) {
  Node *destination = call->operands[index];
  memmove(call->operands + index, call->operands + index + 1,
          (--call->count - index) * sizeof(Node *));
  call->type = destination->type;
  Builder builder = builder_after(module, function, call);
  build_store(&builder, destination, call);
}

static void return_parameters(Parameters *pass, Function *function) {
  const NodeList *calls = calls_of(pass, function);
  for (uint32_t i = 0; i < calls->count; i++) {
    uint32_t returned = *returned_of(pass, calls->items[i]->callee);
    if (returned) {
      store_result(pass->module, function, calls->items[i], returned - 1);
    }
  }
  if (*returned_of(pass, function)) {
    return_parameter(pass, function, *returned_of(pass, function) - 1);
  }
}

bool simplify_parameters(Module *module) {
  bool has_pointers = false;
  EACH_FUNCTION(function, module) {
    for (uint32_t i = 0; i < function->parameters.count; i++) {
      has_pointers |= function->parameters.items[i]->space == SPACE_FUNCTION;
    }
  }
  if (!has_pointers) {
    return false;
  }
  Parameters pass = {.module = module};
  EACH_FUNCTION(function, module) { count_traffic(&pass, function); }
  EACH_FUNCTION(function, module) { find_observers(&pass, function); }
  EACH_FUNCTION(function, module) {
    const NodeList *calls = calls_of(&pass, function);
    for (uint32_t i = 0; i < calls->count; i++) {
      rewrite_call(&pass, function, calls->items[i]);
    }
    for (uint32_t i = function->parameters.count; i--;) {
      const Traffic *traffic = parameter_traffic(&pass, function, i);
      if (function->parameters.items[i]->space == SPACE_FUNCTION &&
          (!traffic->is_written || !traffic->is_observed)) {
        take_by_value(&pass, function, i);
      }
    }
  }
  EACH_FUNCTION(function, module) { return_parameters(&pass, function); }
  return true;
}
