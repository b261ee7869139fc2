// For passes that add varyings between linked stages, before lower_interface.
#ifndef LOWER_LINKED_H
#define LOWER_LINKED_H

#include "lower/lower.h"

// NULL unless the module is linked and has that stage.
EntryPoint *linked_stage(const Module *module, Stage stage);
// The first variable for a builtin, or NULL. An output counts if it is written.
Variable *find_system(const Module *module, Space space, SystemValue system);
// Makes a stage variable a private one.
void make_private(Module *module, Variable *variable);

// The first location past those of a stage's inputs or outputs.
uint32_t end_of_locations(const VariableList *variables);

typedef struct Link {
  Node *output, *input;
} Link;

// A varying at the first location past all others.
Link add_varying(Module *module, const Type *type, const char *hint);

typedef LIST(Builder) BuilderList;

// A builder at each place where an entry point returns.
BuilderList builders_at_returns(Module *module, Function *function);

#endif
