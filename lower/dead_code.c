// Walks backward, so one sweep finds all that only dead values use.
#include "lower/lower.h"

static bool is_empty(const Node *statement) {
  const Block *block = statement->blocks;
  while (block && !block->first) {
    block = block->sibling;
  }
  return !block;
}

static void sweep(Block *block);

// Returns whether it is live.
static bool sweep_statement(const Node *statement) {
  if (statement->kind == NODE_LOOP) {
    sweep(statement->blocks->sibling);
    sweep(statement->blocks);
    return true;
  }
  for (Block *child = statement->blocks; child; child = child->sibling) {
    sweep(child);
  }
  return !is_empty(statement);
}

HOT_INLINE void mark_operands(const Node *node) {
  if (node->kind == NODE_LOAD) {
    node->operands[0]->flags |= NODE_LIVE;
    root_of(node->operands[0])->reads++;
  } else if (node->kind <= NODE_BINARY || node->kind == NODE_STORE) {
    node->operands[0]->flags |= NODE_LIVE;
    last_operand(node)->flags |= NODE_LIVE;
    if (node->kind == NODE_STORE) {
      root_of(node->operands[0])->writes++;
    }
  } else {
    for (uint32_t i = 0; i < node->count; i++) {
      node->operands[i]->flags |= NODE_LIVE;
      if (is_reference(node->operands[i])) {
        root_of(node->operands[i])->reads++;
      }
    }
  }
}

// A value has NODE_LIVE from its last live use until the sweep reaches it.
static void sweep(Block *block) {
  for (Node *node = block->last; node; node = node->previous) {
    if (node->flags & (NODE_LIVE | NODE_KEEP) ||
        (has_blocks(node) ? sweep_statement(node) : must_run(node))) {
      node->flags &= ~(uint32_t)NODE_LIVE;
      resolve_operands(node);
      mark_operands(node);
    } else {
      unlink_node(node);
    }
  }
}

bool remove_dead_code(Function *function) {
  const VariableList *locals = &function->locals;
  for (uint32_t i = 0; i < locals->count; i++) {
    locals->items[i]->reads = locals->items[i]->writes = 0;
  }
  sweep(function->body);
  bool found = false;
  for (uint32_t i = 0; i < locals->count; i++) {
    found |= locals->items[i]->writes && !locals->items[i]->reads;
  }
  return found;
}
