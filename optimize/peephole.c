#include "optimize/peephole.h"

#include "ast/fold.h"

static Node *apply_rules(Builder *builder, const Node *node) {
  switch (node->kind) {
  case NODE_EXTRACT:
    return rewrite_extract(builder, node);
  case NODE_SWIZZLE:
    return rewrite_swizzle(builder, node);
  case NODE_UNARY:
    return rewrite_unary(builder, node);
  case NODE_BINARY:
    return rewrite_binary(builder, node);
  case NODE_CONSTRUCT:
    return rewrite_construct(builder, node);
  case NODE_CONVERT:
    return rewrite_convert(builder, node);
  case NODE_BITCAST:
    return rewrite_bitcast(builder, node);
  default:
    return rewrite_builtin(builder, node);
  }
}

Node *rewrite_value(Builder *builder, Node *node) {
  if (node->kind == NODE_ACCESS || node->kind == NODE_EXTRACT) {
    // A negative index is out of range with either signedness.
    Node *index = node->operands[1];
    if (index->kind == NODE_CONVERT && is_integer(index->operands[0]->type)) {
      node->operands[1] = index->operands[0];
    }
  }
  if (!has_trait(node, IS_COMPUTED)) {
    return NULL;
  }
  Node *folded = fold_node(builder->module, node);
  return folded ? folded : apply_rules(builder, node);
}

Node *refine(Builder *builder, Node *built) {
  if (!built->block || built->number + 1 != builder->module->node_count) {
    return built;
  }
  Builder before =
      builder_at(builder->module, builder->function, built->block, built);
  Node *simpler = rewrite_value(&before, built);
  if (simpler) {
    unlink_node(built);
  }
  return simpler ? simpler : built;
}

// `simplify` comes too late for these.
bool simplify_derivations(Module *module) {
  for (uint32_t i = 0; i < module->overrides.count; i++) {
    Function *definition = module->overrides.items[i]->definition;
    if (!definition) {
      continue;
    }
    EACH_NODE(node, definition) {
      Builder builder = builder_before(module, definition, node);
      Node *simpler = may_rewrite(node) ? rewrite_value(&builder, node) : NULL;
      if (simpler) {
        replace_node(node, simpler);
      }
    }
  }
  return true;
}
