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

typedef struct Peephole {
  Module *module;
  NodeList narrowed; // loads of which a part is now loaded by itself
  SIDE_ARRAY(Node, bool) is_used;
} Peephole;

// lower_layout could turn an unused load into a loop, which would stay.
static void remove_narrowed(Peephole *pass, const Function *function) {
  Context *context = pass->module->context;
  EACH_NODE(node, function) {
    for (uint32_t i = 0; i < node->count; i++) {
      if (node->operands[i]->kind == NODE_LOAD) {
        AT(context, pass->is_used, node->operands[i]) = true;
      }
    }
  }
  for (; pass->narrowed.count; pass->narrowed.count--) {
    Node *load = pass->narrowed.items[pass->narrowed.count - 1];
    if (!AT(context, pass->is_used, load)) {
      AT(context, pass->is_used, load) = true; // it may be listed again
      unlink_node(load);
    }
  }
}

bool run_peephole(Module *module) {
  Peephole pass = {.module = module};
  EACH_FUNCTION(function, module) {
    EACH_NODE(node, function) {
      if (!has_trait(node, IS_COMPUTED | IS_PATH)) {
        continue;
      }
      Builder builder = builder_before(module, function, node);
      Node *simpler = rewrite_value(&builder, node);
      if (!simpler) {
        continue;
      }
      if (node->kind == NODE_EXTRACT && node->operands[0]->kind == NODE_LOAD) {
        PUSH(module->context, pass.narrowed, node->operands[0]);
      }
      replace_node(node, simpler);
    }
    if (pass.narrowed.count) {
      remove_narrowed(&pass, function);
    }
  }
  return true;
}
