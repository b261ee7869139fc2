// Which values of a module may come from some others, through variables and
// calls, whatever the order of the statements.
#ifndef AST_DEPENDENCE_H
#define AST_DEPENDENCE_H

#include "ast/module.h"

typedef struct Dependence {
  Module *module;
  // Whether a node's result depends on the sources if an operand does.
  bool (*passes_on)(const Node *node);
  Table reached; // of nodes, and of functions for their results
} Dependence;

void add_source(Dependence *dependence, const Node *node);
void spread_dependence(Dependence *dependence);
bool depends(Dependence *dependence, const Node *node);

#endif
