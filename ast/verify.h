// Checks all that passes may rely on.
#ifndef AST_VERIFY_H
#define AST_VERIFY_H

#include "ast/module.h"

// Fails with FAIL_INTERNAL, naming `pass`. Changes nothing.
void verify_module(Module *module, const char *pass);

// Its parts. Each returns what is wrong, or NULL.
const char *verify_types(Module *module, const Function *function,
                         const Node *node);
const char *verify_analyses(Module *module);

#endif
