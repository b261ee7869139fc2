// Simplifications that keep every bit of a result. Each returns the simpler
// node, or NULL if it has none. The operands' types have been checked.
#ifndef AST_FOLD_H
#define AST_FOLD_H

#include "ast/builder.h"

Node *fold_unary(Builder *builder, Operator op, Node *operand);
Node *fold_binary(Builder *builder, Operator op, const Type *type, Node *left,
                  Node *right);
Node *fold_convert(Builder *builder, const Type *type, Node *value);
Node *fold_bitcast(Builder *builder, const Type *type, Node *value);
Node *fold_builtin(Builder *builder, Builtin builtin, Node *const *arguments);

Node *fold_extract(Builder *builder, Node *value, const Node *index);
Node *fold_construct(Builder *builder, const Type *type, uint32_t count,
                     Node *const *operands);
Node *fold_dot_product(Builder *builder, Node *sum, Node *last);
Node *fold_swizzle(Builder *builder, const Node *swizzle);

// Never NULL. An index that is known to be out of range is moved into it.
Node *fold_index(Builder *builder, const Type *composite, Node *index);

// The scalar that fills a vector, or NULL.
Node *splatted_scalar(Module *module, Node *vector);

#endif
