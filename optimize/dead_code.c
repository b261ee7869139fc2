// Walks backward, so one sweep finds all that only dead values use.
#include "optimize/simplify.h"

static bool is_empty(const Node *statement) {
  const Block *block = statement->blocks;
  while (block && !block->first) {
    block = block->sibling;
  }
  return !block;
}

static void sweep(Simplifier *simplifier, const Block *block);

// Returns whether it is live.
static bool sweep_statement(Simplifier *simplifier, const Node *statement) {
  if (statement->kind == NODE_LOOP) {
    sweep(simplifier, statement->blocks->sibling);
    sweep(simplifier, statement->blocks);
    return true;
  }
  for (Block *child = statement->blocks; child; child = child->sibling) {
    sweep(simplifier, child);
  }
  return !is_empty(statement);
}

HOT_INLINE void mark_operands(Simplifier *simplifier, const Node *node) {
  for (uint32_t i = 0; i < node->count; i++) {
    const Node *operand = node->operands[i];
    if (operand->block) {
      AT(simplifier->module->context, simplifier->is_live, operand) = true;
    }
    Local *local = is_reference(operand) && node->kind != NODE_ACCESS
                       ? local_of(simplifier, operand)
                       : NULL;
    if (local) {
      *(node->kind == NODE_STORE ? &local->writes : &local->reads) += 1;
    }
  }
}

static void sweep(Simplifier *simplifier, const Block *block) {
  for (Node *node = block->last; node; node = node->previous) {
    bool *is_live = &AT(simplifier->module->context, simplifier->is_live, node);
    // Reading an input can set the rate at which a fragment shader runs.
    bool reads_input = node->kind == NODE_LOAD &&
                       root_of(node->operands[0])->space == SPACE_INPUT;
    if (*is_live || node->is_kept || reads_input ||
        (has_blocks(node) ? sweep_statement(simplifier, node)
                          : must_run(node))) {
      *is_live = false;
      mark_operands(simplifier, node);
    } else {
      unlink_node(node);
    }
  }
}

bool remove_dead_code(Simplifier *simplifier) {
  const VariableList *locals = &simplifier->function->locals;
  for (uint32_t i = 0; i < locals->count; i++) {
    Local *local = local_of(simplifier, locals->items[i]->node);
    local->reads = local->writes = 0;
  }
  sweep(simplifier, simplifier->function->body);
  bool found = false;
  for (uint32_t i = 0; i < locals->count; i++) {
    const Local *local = local_of(simplifier, locals->items[i]->node);
    found |= local->writes && !local->reads;
  }
  return found;
}
