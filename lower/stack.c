// WGSL promises 8 KiB of private variables for a shader, and as much for the
// variables of each function. Nothing is recursive, so what a function has too
// much of can be private.
#include <stdlib.h>

#include "lower/lower.h"

// For the temporaries that later passes add.
enum { MARGIN = 256 };

typedef enum Usage { IS_UNUSED, IS_MOVABLE, IS_PASSED } Usage;

typedef struct Stack {
  Module *module;
  SIDE_ARRAY(Variable, uint8_t) usage;
  uint64_t private_size; // of all entry points together
} Stack;

static void find_usage(Stack *stack, const Function *function) {
  EACH_NODE(node, function) {
    for (uint32_t i = 0; i < node->count; i++) {
      if (node->operands[i]->kind == NODE_VARIABLE) {
        uint8_t *usage = &AT(stack->module->context, stack->usage,
                             node->operands[i]->variable);
        *usage = (uint8_t)max_u32(*usage, node->kind == NODE_CALL ? IS_PASSED
                                                                  : IS_MOVABLE);
      }
    }
  }
}

static int compare_sizes(const void *a, const void *b) {
  const Variable *x = *(Variable *const *)a, *y = *(Variable *const *)b;
  uint64_t first = type_size(x->type), second = type_size(y->type);
  return first != second ? (first < second) - (first > second)
                         : (x->number > y->number) - (x->number < y->number);
}

static bool relieve(Stack *stack, Function *function) {
  const Target *target = stack->module->target;
  VariableList *locals = &function->locals;
  uint64_t size = MARGIN;
  for (uint32_t i = 0; i < locals->count; i++) {
    size += AT(stack->module->context, stack->usage, locals->items[i])
                ? type_size(locals->items[i]->type)
                : 0;
  }
  if (size <= target_limit(target, MAX_FUNCTION_SIZE)) {
    return false;
  }
  qsort(locals->items, locals->count, sizeof(Variable *), compare_sizes);
  uint32_t kept = 0;
  for (uint32_t i = 0; i < locals->count; i++) {
    Variable *local = locals->items[i];
    uint64_t own = type_size(local->type);
    if (size > target_limit(target, MAX_FUNCTION_SIZE) &&
        AT(stack->module->context, stack->usage, local) == IS_MOVABLE &&
        stack->private_size + own <= target_limit(target, MAX_PRIVATE_SIZE)) {
      set_space(local, SPACE_PRIVATE);
      local->is_written = true;
      local->initializer = NULL;
      stack->private_size += own;
      size -= own;
    } else {
      locals->items[kept++] = local;
    }
  }
  locals->count = kept;
  return true;
}

bool relieve_stack(Module *module) {
  if (module->target->level == TARGET_ANY) {
    return false;
  }
  Stack stack = {.module = module};
  EACH_FUNCTION(function, module) { find_usage(&stack, function); }
  for (uint32_t i = 0; i < module->variables.count; i++) {
    const Variable *variable = module->variables.items[i];
    stack.private_size += variable->space == SPACE_PRIVATE &&
                                  AT(module->context, stack.usage, variable)
                              ? type_size(variable->type)
                              : 0;
  }
  bool has_changed = false;
  EACH_FUNCTION(function, module) { has_changed |= relieve(&stack, function); }
  return has_changed;
}
