// Which variables a pointer may lead to.
#ifndef LOWER_ROOTS_H
#define LOWER_ROOTS_H

#include "lower/lower.h"

// A bit for each root. The last stands for all that have no bit of their own.
typedef uint64_t RootSet;

typedef struct Roots {
  Module *module;
  VariableList all;                       // whose addresses are taken
  SIDE_ARRAY(Variable, uint32_t) numbers; // the place in `all`, plus 1
  SIDE_ARRAY(Node, RootSet)
  nodes; // a variable's own node has those of its contents
  SIDE_ARRAY(Function, RootSet) results;
  bool has_changed, has_given_up;
} Roots;

void find_roots(Roots *roots);
VariableList roots_behind(Roots *roots, const Node *dereference);

#endif
