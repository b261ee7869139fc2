// Overrides that are computed from others, for sizes.
#ifndef AST_OVERRIDE_EXPRESSIONS_H
#define AST_OVERRIDE_EXPRESSIONS_H

#include "ast/builder.h"

// Whether it is small, and made of what both Tint and naga evaluate.
bool suits_override(const Node *expression);

// Declares an override with the expression's value, written so that no values
// of its operands can fail the creation of a pipeline.
Variable *derive_override(Module *module, Node *expression, const char *hint,
                          uint32_t input);

#endif
