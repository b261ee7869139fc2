// What one WGSL output holds: some entry points, and all that they reach.
#ifndef AST_PROGRAM_H
#define AST_PROGRAM_H

#include "ast/module.h"

// One instance of a helper: for the type of its first parameter.
typedef struct Helper {
  Builtin builtin;
  const Type *type;
  const char *name;
} Helper;

typedef struct Program {
  Module *module;
  uint32_t input; // or NO_INDEX for all of them
  LIST(EntryPoint *) entries;
  FunctionList functions; // callees first
  VariableList globals;   // overrides, constants, resources by slot, others
  TypeList structs;       // members before their users
  LIST(Helper) helpers;
  uint32_t extensions;          // the features that it enables
  LIST(const char *) unchecked; // the rules that `diagnostic` switches off
  bool calls[BUILTIN_COUNT];
  uint32_t needs[DEVICE_LIMIT_COUNT]; // with overrides at their defaults
} Program;

// In bytes as WebGPU counts them, with overrides at their defaults.
uint32_t workgroup_storage_size(const EntryPoint *entry);
uint32_t likely_workgroup_size(const EntryPoint *entry, uint32_t axis);
// A buffer's minBindingSize.
uint32_t binding_size(const Variable *buffer);
// The limit that counts such bindings.
DeviceLimit limit_of(const Variable *resource);

// NULL if the program has none for this call.
static inline Helper *find_helper(const Program *program, const Node *call) {
  for (uint32_t i = 0; i < program->helpers.count; i++) {
    Helper *helper = &program->helpers.items[i];
    if (helper->builtin == call->op &&
        helper->type == call->operands[0]->type) {
      return helper;
    }
  }
  return NULL;
}

#endif
