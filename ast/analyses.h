// Facts about the tree that are cached in it. A pass names those that it needs
// and those that it keeps valid; the others are found again when next needed.
#ifndef AST_ANALYSES_H
#define AST_ANALYSES_H

#include "ast/module.h"

#define ANALYSIS_NAMES "calls effects globals declarations"

enum {
  // Each function's `callees`. The `functions` of the module and of each entry
  // point are just those that it reaches, callees before their callers. The
  // module's also hold the definitions of overrides.
  ANALYSIS_CALLS = 1 << 0,
  // The `effects` of each function, with its callees', and of the module. They
  // stay valid while they hold at least what is true.
  ANALYSIS_EFFECTS = 1 << 1,
  // The `globals` that each function and entry point names, by first use. They
  // too stay valid while they hold at least what is true.
  ANALYSIS_GLOBALS = 1 << 2,
  // Each function's `calls` of functions and builtins, and the `types` that it
  // spells if they need a declaration. With this, the others are exact.
  ANALYSIS_DECLARATIONS = 1 << 3,
  ANALYSIS_ALL = (1 << 4) - 1,
};

// Makes these valid, if they are not.
void require_analyses(Module *module, uint32_t analyses);

#endif
