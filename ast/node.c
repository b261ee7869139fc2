#include "ast/module.h"

const NodeKindInfo node_kinds[NODE_KIND_COUNT] = {
#define KIND(id, name, traits, forms) {traits, forms},
#include "ast/kinds.def"
#undef KIND
};

const char *const node_kind_names[NODE_KIND_COUNT] = {
#define KIND(id, name, ...) name,
#include "ast/kinds.def"
#undef KIND
};

void replace_node(Node *node, Node *replacement) {
  if (replacement && !replacement->name && !is_leaf(replacement)) {
    replacement->name = node->name;
  }
  node->replacement = replacement;
  unlink_node(node);
}

void apply_each_replacement(Node *node) {
  for (uint32_t i = 0, count = node->count; i < count; i++) {
    while (node->operands[i]->replacement) {
      node->operands[i] = node->operands[i]->replacement;
    }
  }
}

void retarget_jump(Node *jump, NodeKind kind, Node *target) {
  if (jump->kind == NODE_EXIT || jump->kind == NODE_BREAK_IF) {
    jump->target->exit_count--;
  }
  jump->kind = (uint8_t)kind;
  jump->target = target;
  if (kind == NODE_EXIT || kind == NODE_BREAK_IF) {
    target->exit_count++;
  }
}

void remove_jump(Node *jump) {
  retarget_jump(jump, NODE_RETURN, NULL);
  unlink_node(jump);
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

// A loop never terminates: one without an exit is written `while true`.
bool node_terminates(const Node *node) {
  if (!has_blocks(node)) {
    return has_trait(node, IS_JUMP);
  }
  if (node->kind == NODE_LOOP || node->exit_count) {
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
    if (a->payload != b->payload) {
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

uint32_t node_forms(const Node *node) {
  uint32_t forms = node_kinds[node->kind].forms | node->type->forms;
  if (node->kind == NODE_BUILTIN) {
    forms |= builtins[node->op].forms;
  } else if (node->kind == NODE_BITCAST) {
    forms |=
        node->type->bits == node->operands[0]->type->bits ? 0 : FORM_NUMBERS;
  } else if (node->kind == NODE_NAME) {
    forms |= (node->variable->is_frozen ? FORM_FROZEN : 0) |
             (node->variable->is_anywhere ? FORM_POINTERS : 0);
  } else if (node->kind == NODE_VARIABLE) {
    forms |= node->variable->space == SPACE_INPUT ||
                     node->variable->space == SPACE_OUTPUT
                 ? FORM_VARYINGS
                 : 0;
    // The heaps are one variable until lower_layout.
    if (node->variable->is_anywhere) {
      forms |= node->variable->resource->role == ROLE_ADDRESS_HEAP
                   ? FORM_RAW
                   : FORM_POINTERS;
    }
  }
  return forms | (node->is_non_finite ? FORM_HAZARDS : 0) |
         (node->is_optional ? FORM_JUMPS : 0);
}
