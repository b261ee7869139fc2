// Rewrites of one value. They keep every bit of it, but for floats that WGSL
// and Vulkan both let a driver round either way.
#ifndef OPTIMIZE_PEEPHOLE_H
#define OPTIMIZE_PEEPHOLE_H

#include "optimize/optimize.h"

// A simpler value, made before the node, or NULL. May simplify an index in
// place.
Node *rewrite_value(Builder *builder, Node *node);

// Every rule needs an operand of certain kinds, and most nodes have none.
HOT_INLINE bool may_rewrite(const Node *node) {
  switch (node->kind) {
  case NODE_ACCESS:
    return node->operands[1]->kind == NODE_CONVERT;
  case NODE_EXTRACT:
    return node->operands[1]->kind == NODE_CONVERT ||
           is_one_of(node->operands[0],
                     KIND_BIT(CONSTANT) | KIND_BIT(CONSTRUCT) |
                         KIND_BIT(SWIZZLE) | KIND_BIT(EXTRACT));
  case NODE_BINARY: {
    uint64_t kinds =
        KIND_BIT(CONSTANT) | KIND_BIT(CONSTRUCT) | KIND_BIT(BUILTIN);
    return is_one_of(node->operands[0], kinds) ||
           is_one_of(node->operands[1], kinds) ||
           (node->type->scalar == TYPE_F32 && node->op == OP_ADD);
  }
  default:
    return has_trait(node, IS_COMPUTED);
  }
}

// Takes what a builder call has just returned, and rewrites it if it is new.
Node *refine(Builder *builder, Node *built);

// The rules, by kind. Constants have been folded.
Node *rewrite_unary(Builder *builder, const Node *node);
Node *rewrite_binary(Builder *builder, const Node *node);
Node *rewrite_convert(Builder *builder, const Node *node);
Node *rewrite_bitcast(Builder *builder, const Node *node);
Node *rewrite_builtin(Builder *builder, const Node *node);
Node *rewrite_extract(Builder *builder, const Node *node);
Node *rewrite_swizzle(Builder *builder, const Node *node);
Node *rewrite_construct(Builder *builder, const Node *node);

Node *find_dot_product(Builder *builder, Node *sum, Node *last);
// `m[0] * v.x + m[1] * v.y + ...`
Node *find_matrix_product(Builder *builder, const Node *sum);
// Takes the `dot(v, v)` under a root.
Node *find_length(Builder *builder, const Node *square);
// The value or uniform of this type that has these parts, or NULL.
Node *find_whole(Builder *builder, const Type *type, uint32_t count,
                 Node *const *parts);
// As build_insert_at on a vector, in as few swizzles as it takes.
Node *replace_lane(Builder *builder, Node *vector, uint32_t index,
                   Node *scalar);
// The scalar that fills a vector, or NULL.
Node *splatted_scalar(Module *module, Node *vector);

#endif
