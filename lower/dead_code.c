// Walks backward, so one sweep finds all that only dead values use.
#include "lower/lower.h"

static bool is_empty(const Node *statement) {
  const Block *block = statement->blocks;
  while (block && !block->first) {
    block = block->sibling;
  }
  return !block && statement->kind != NODE_LOOP;
}

// A value is marked from its first live use until the sweep reaches it.
static void sweep(Block *block) {
  for (Node *node = block->last; node; node = node->previous) {
    if (node->kind == NODE_LOOP) {
      sweep(node->blocks->sibling);
      sweep(node->blocks);
    } else if (has_blocks(node)) {
      for (Block *child = node->blocks; child; child = child->sibling) {
        sweep(child);
      }
    }
    bool is_live = has_blocks(node) ? !is_empty(node)
                                    : node->flags & (NODE_MARKED | NODE_KEEP) ||
                                          must_run(node);
    node->flags &= (uint16_t)~NODE_MARKED;
    if (!is_live) {
      unlink_node(node);
      continue;
    }
    resolve_operands(node);
    for (uint32_t i = 0; i < node->count; i++) {
      Node *operand = node->operands[i];
      if (!is_floating(operand)) {
        operand->flags |= NODE_MARKED;
      }
      if (is_reference(operand) && node->kind != NODE_ACCESS) {
        Variable *root = root_of(operand);
        *(node->kind == NODE_STORE ? &root->writes : &root->reads) += 1;
      }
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
