// The passes that give the tree the form that WGSL's text and compilers demand.
// Each returns whether it changed the tree.
#ifndef SHAPE_SHAPE_H
#define SHAPE_SHAPE_H

#include "ast/effects.h"
#include "ast/program.h"

bool shape_scopes(Module *module);
bool shape_constants(Module *module);
bool shape_expressions(Module *module);
bool shape_statements(Module *module);

// These two work on the module's `program`, and take a tree in any form.
bool collect_program(Module *module);
bool check_needs(Module *module);
bool assign_names(Module *module);

// A variable takes over the name, and the `let` becomes a load of it.
static inline Node *make_variable(const Builder *builder, Node *let) {
  Builder before = builder_before(builder->module, builder->function, let);
  let->operands[0] = build_temporary(&before, let->operands[0], let->name);
  let->kind = NODE_LOAD;
  return let->operands[0];
}

#endif
