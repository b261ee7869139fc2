// Constant folding. Each function returns the result, or NULL if it is not
// known. The operands' types have been checked.
#ifndef AST_FOLD_H
#define AST_FOLD_H

#include "ast/builder.h"

Node *fold_unary(Module *module, Operator op, Node *operand);
Node *fold_binary(Module *module, Operator op, const Type *type, Node *left,
                  Node *right);
Node *fold_convert(Module *module, const Type *type, Node *value);
Node *fold_bitcast(Module *module, const Type *type, Node *value);
Node *fold_builtin(Module *module, Builtin builtin, Node *const *arguments);
Node *fold_swizzle(Module *module, const Type *type, Node *vector,
                   uint32_t lanes);
// Also sees through a constructor, as sizes from specialization constants need.
Node *fold_extract(Module *module, Node *value, const Node *index);
Node *fold_construct(Module *module, const Type *type, uint32_t count,
                     Node *const *operands);

// The same for a node whose operands have changed.
Node *fold_node(Module *module, const Node *node);

#endif
