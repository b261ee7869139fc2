#include "ast/module.h"

void replace_node(Node *node, Node *replacement) {
  forward_node(node, replacement);
  unlink_node(node);
}

void resolve_each_operand(Node *node) {
  for (uint32_t i = 0, count = node->count; i < count; i++) {
    if (node->operands[i]->flags & NODE_FORWARDED) {
      node->operands[i] = resolved(node->operands[i]);
      node->flags |= NODE_UNSETTLED;
    }
  }
}

void move_nodes(Node *first, Block *block, Node *before) {
  for (Node *node = first, *next = NULL; node; node = next) {
    next = node->next;
    unlink_node(node);
    insert_node(block, before, node);
  }
}

static Node *first_in(const Block *block) {
  while (block && !block->first) {
    block = block->sibling;
  }
  return block ? block->first : NULL;
}

Node *next_node_outside(const Node *node) {
  Node *next = has_blocks(node) ? first_in(node->blocks) : NULL;
  for (; node && !next; node = node->block->parent) {
    next = node->next ? node->next : first_in(node->block->sibling);
  }
  return next;
}

bool block_terminates(const Block *block) {
  return block->last && node_terminates(block->last);
}

// A statement's `uses` counts the exits from it, from lower_exits on. A loop
// never terminates: one without an exit is written `while true`.
bool node_terminates(const Node *node) {
  if (!has_blocks(node)) {
    return node->kind >= NODE_RETURN && node->kind <= NODE_CONTINUE;
  }
  if (node->kind == NODE_LOOP || node->uses) {
    return false;
  }
  for (const Block *block = node->blocks; block; block = block->sibling) {
    if (!block_terminates(block)) {
      return false;
    }
  }
  return true;
}

static bool same_within(const Node *a, const Node *b, bool loads,
                        uint32_t *budget) {
  if (a == b) {
    return true;
  }
  if (a->kind != b->kind || a->type != b->type || a->count != b->count ||
      a->op != b->op || !*budget) {
    return false;
  }
  --*budget;
  switch (a->kind) {
  case NODE_CONSTANT:
  case NODE_SWIZZLE:
    if (a->bits != b->bits) {
      return false;
    }
    break;
  case NODE_LOAD:
    if (!loads && root_of(a->operands[0])->space != SPACE_UNIFORM &&
        (root_of(a->operands[0])->space != SPACE_INPUT ||
         root_of(a->operands[0])->type->kind != TYPE_VECTOR)) {
      return false;
    }
    break;
  case NODE_ACCESS:
  case NODE_EXTRACT:
  case NODE_CONVERT:
  case NODE_BINARY:
    break;
  default:
    return false;
  }
  for (uint32_t i = 0; i < a->count; i++) {
    if (!same_within(a->operands[i], b->operands[i], loads, budget)) {
      return false;
    }
  }
  return true;
}

bool same_expression(const Node *a, const Node *b, bool loads) {
  uint32_t budget = 48;
  return same_within(a, b, loads, &budget);
}

const Node *enclosing_loop(const Node *node) {
  do {
    node = node->block->parent;
  } while (node && node->kind != NODE_LOOP);
  return node;
}
