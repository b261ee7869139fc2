// What the two halves of the `statements` pass share.
#ifndef SHAPE_STATEMENTS_H
#define SHAPE_STATEMENTS_H

#include "shape/shape.h"

typedef struct Lifetime {
  Node *first;           // the statement of its block that first uses it
  const Node *latest;    // the statement that last uses it, at any depth
  const Block *assigned; // from a store to all of it, to the end of this block
  bool starts_with_store;
  bool is_carried; // it may be read before it is assigned
} Lifetime;

typedef struct Scope {
  bool is_open; // while the walk is inside it
  uint16_t loop_depth;
} Scope;

typedef struct Statements {
  Module *module;
  Function *function;
  SIDE_ARRAY(Variable, Lifetime) lifetimes;
  SIDE_ARRAY(Block, Scope) scopes;
  SIDE_ARRAY(Node, bool) is_continued; // of a loop
  NodeList compounds; // the statements with blocks, inner ones first
} Statements;

// NULL unless the node is a local variable.
HOT_INLINE Lifetime *lifetime_of(Statements *statements, const Node *node) {
  return node->kind == NODE_VARIABLE && is_local(node->variable)
             ? &AT(statements->module->context, statements->lifetimes,
                   node->variable)
             : NULL;
}

HOT_INLINE Scope *scope_of(Statements *statements, const Block *block) {
  return &AT(statements->module->context, statements->scopes, block);
}

// Gives a loop or a branch its usual form. Needs the variables declared.
void shape_compound(Statements *statements, Node *node);

#endif
