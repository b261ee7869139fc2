// `a[i++] = x` steps `i` first, so its old value would need a name. The step
// goes after the assignment instead.
#include "optimize/simplify.h"

// The load of the old value, if the store adds a constant to a local.
static const Node *stepped_value(const Node *store) {
  const Node *variable = store->operands[0], *sum = last_operand(store);
  bool is_step = store->kind == NODE_STORE && variable->kind == NODE_VARIABLE &&
                 sum->kind == NODE_BINARY && is_constant(sum->operands[1]) &&
                 sum->operands[0]->kind == NODE_LOAD &&
                 sum->operands[0]->operands[0] == variable &&
                 is_local(variable->variable) && is_scalar(sum->type);
  return is_step ? sum->operands[0] : NULL;
}

static bool gains_by_waiting(const Node *step, const Node *statement) {
  const Node *old = stepped_value(step);
  bool is_needed = false;
  for (const Node *node = step->next; node != statement->next;
       node = node->next) {
    for (uint32_t i = 0; i < node->count; i++) {
      if (node->operands[i] == step->operands[0]) {
        return false;
      }
      is_needed |= node->operands[i] == old;
    }
  }
  return is_needed;
}

void delay_steps(Steps *steps, Node *statement) {
  if (stepped_value(statement) && steps->count < COUNT_OF(steps->stores)) {
    steps->stores[steps->count++] = statement;
    return;
  }
  while (steps->count) {
    Node *step = steps->stores[--steps->count];
    if (gains_by_waiting(step, statement)) {
      unlink_node(step);
      insert_node(statement->block, statement->next, step);
    }
  }
}
