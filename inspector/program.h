// What one WGSL output holds: some entry points, and all that they reach.
#ifndef INSPECTOR_PROGRAM_H
#define INSPECTOR_PROGRAM_H

#include "ast/module.h"

// In the order of extension_names.
enum {
  EXTENSION_F16 = 1,
  EXTENSION_SUBGROUPS = 2,
  EXTENSION_CLIP_DISTANCES = 4,
  EXTENSION_DUAL_SOURCE = 8,
  EXTENSION_PRIMITIVE_INDEX = 16,
  EXTENSION_COUNT = 5,
};

extern const char *const extension_names[EXTENSION_COUNT];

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
  FunctionList functions;     // callees first
  VariableList globals;       // overrides, constants, resources by slot, others
  LIST(const Type *) structs; // members before their users
  LIST(Helper) helpers;
  uint32_t extensions, effects;
  uint32_t stamp;
  bool calls[BUILTIN_COUNT];
} Program;

void find_program(Module *module, uint32_t input, Program *program);

Helper *find_helper(const Program *program, const Node *call);

#endif
