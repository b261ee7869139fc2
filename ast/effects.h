// What a node may do besides giving its value.
#ifndef AST_EFFECTS_H
#define AST_EFFECTS_H

#include "ast/images.h"

// EFFECT_* of a value or statement, without those of its blocks. For a call,
// this needs ANALYSIS_EFFECTS.
HOT_INLINE uint32_t node_effects(const Node *node) {
  switch (node->kind) {
  case NODE_LOAD: {
    const Variable *root = root_of(node->operands[0]);
    return root->space != SPACE_FUNCTION && is_mutable(root) ? EFFECT_READS : 0;
  }
  case NODE_STORE:
  case NODE_ATOMIC: {
    const Variable *root = root_of(node->operands[0]);
    bool stores = root->resource && node->op != BUILTIN_ATOMIC_LOAD;
    return (root->space != SPACE_FUNCTION ? EFFECT_WRITES : 0) |
           (stores ? EFFECT_STORES : 0) |
           (node->kind == NODE_ATOMIC ? EFFECT_READS | EFFECT_ATOMIC : 0);
  }
  case NODE_BUILTIN:
    if (node->op == BUILTIN_TEXTURE_LOAD &&
        !(node->operands[0]->type->texture.access & ACCESS_WRITE)) {
      return 0;
    }
    return builtins[node->op].effects;
  case NODE_IMAGE:
    return node->op == IMAGE_WRITE ? EFFECT_WRITES | EFFECT_STORES
                                   : EFFECT_READS | EFFECT_DERIVATIVE;
  case NODE_CALL:
    return node->callee->effects;
  case NODE_FENCE:
    return EFFECT_FENCE | EFFECT_WRITES;
  case NODE_DISCARD:
  case NODE_DEMOTE:
    return EFFECT_DISCARD | EFFECT_WRITES;
  case NODE_KILL:
    return EFFECT_DISCARD | EFFECT_WRITES | EFFECT_KILL;
  case NODE_LOOP:
    return EFFECT_LOOPS | EFFECT_BRANCHES;
  default:
    return has_blocks(node) ? EFFECT_BRANCHES : 0;
  }
}

// A function's calls, and its nodes that have one of the effects, in order.
static inline NodeList list_effects(Module *module, const Function *function,
                                    uint32_t effects) {
  NodeList found = {0};
  EACH_NODE(node, function) {
    if (node->kind == NODE_CALL || node_effects(node) & effects) {
      PUSH(module->context, found, node);
    }
  }
  return found;
}

#endif
