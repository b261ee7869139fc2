// Gives functions a stage's input as an argument, in place of its variable.
#ifndef AST_PASSING_H
#define AST_PASSING_H

#include "ast/module.h"

typedef struct Passing {
  Module *module;
  Variable *input;
  SIDE_ARRAY(Function, const Variable *) takes; // the latest input that it got
} Passing;

static inline bool takes_input(Passing *passing, const Function *function) {
  return AT(passing->module->context, passing->takes, function) ==
         passing->input;
}

// Both need the analyses of calls and globals. The first counts the functions,
// other than entry points, that would get the parameter.
uint32_t count_takers(Passing *passing, Variable *input);
void pass_input_down(Passing *passing);

#endif
