// What the files of the `simplify` pass share.
#ifndef OPTIMIZE_SIMPLIFY_H
#define OPTIMIZE_SIMPLIFY_H

#include "optimize/peephole.h"

// What one round knows of a local variable.
typedef struct Local {
  uint32_t reads, writes;
  Node *only_store;      // to all of it, with every use after it in its block
  Node *value;           // that the store gave it
  uint32_t jumps_before; // that store
  bool has_fewer_stores; // than the round began with
} Local;

typedef struct Simplifier {
  Module *module;
  Function *function;
  SIDE_ARRAY(Variable, Local) locals;
  SIDE_ARRAY(Block, bool) is_open; // while the survey is inside it
  SIDE_ARRAY(Node, bool)
  is_live; // from its last live use until the sweep gets to it
  SIDE_ARRAY(Node, bool) is_merged; // a store that was made of components
  uint32_t jump_count;              // that the survey has passed
  bool may_find_more, has_variables;
} Simplifier;

// NULL unless it refers to a local variable.
HOT_INLINE Local *local_of(Simplifier *simplifier, const Node *reference) {
  const Variable *root = root_of(reference);
  return is_local(root)
             ? &AT(simplifier->module->context, simplifier->locals, root)
             : NULL;
}

// Joins a store to those before it. Returns whether it did.
bool merge_split_stores(Simplifier *simplifier, Node *store);

// Turns an `if` that only gives a temporary its value into an expression.
void convert_branch(Simplifier *simplifier, Node *statement);

// The stores like `i = i + 1` since the last other statement.
typedef struct Steps {
  Node *stores[4];
  uint32_t count;
} Steps;

// Takes each statement and `let` of a block in turn.
void delay_steps(Steps *steps, Node *statement);

// Counts reads and writes anew. Returns whether a variable is left with stores
// and no loads.
bool remove_dead_code(Simplifier *simplifier);

#endif
