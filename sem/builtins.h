// The result type and effects of every builtin call.
#ifndef SEM_BUILTINS_H
#define SEM_BUILTINS_H

#include "sem/types.h"

// What an operation, or a function through all its calls, may do.
enum {
  EFFECT_READS = 1 << 0,  // module-scope memory that can change
  EFFECT_WRITES = 1 << 1, // module-scope memory
  EFFECT_DERIVATIVE = 1 << 2,
  EFFECT_SUBGROUP = 1 << 3,
  EFFECT_BARRIER = 1 << 4,
  EFFECT_DISCARD = 1 << 5,
  EFFECT_KILL = 1 << 6, // NODE_KILL
  EFFECT_LOOPS = 1 << 7,
  EFFECT_BRANCHES = 1 << 8,
  EFFECT_STORES = 1 << 9, // to a buffer or an image
  EFFECT_FENCE = 1 << 10,
  EFFECT_ATOMIC = 1 << 11, // until lower_layout

  // The result depends on which invocations arrive together.
  EFFECTS_CONVERGENT = EFFECT_DERIVATIVE | EFFECT_SUBGROUP,
};

typedef enum Builtin {
  BUILTIN_NONE,
#define BUILTIN(id, ...) BUILTIN_##id,
#define TEXTURE BUILTIN
#define HELPER BUILTIN
#define LOWERED BUILTIN
#include "sem/builtins.def"
#undef BUILTIN
#undef TEXTURE
#undef HELPER
#undef LOWERED
  BUILTIN_COUNT,
} Builtin;

// The lanes that a group operation combines.
typedef enum Span {
  SPAN_ALL,
  SPAN_INCLUSIVE,
  SPAN_EXCLUSIVE,
  SPAN_CLUSTER
} Span;

typedef struct BuiltinInfo {
  const char *name, *overloads;
  const char *source; // of a helper, from its parameter list on; else NULL
  uint16_t scalars, effects;
  bool takes_texture;
  uint32_t forms;
} BuiltinInfo;

extern const BuiltinInfo builtins[BUILTIN_COUNT];

static inline bool returns_texel(Builtin builtin) {
  return builtins[builtin].overloads[0] == 'X';
}

// A size or a count of a texture.
static inline bool is_texture_query(Builtin builtin) {
  return builtins[builtin].takes_texture &&
         strchr("Du", builtins[builtin].overloads[0]);
}

// A reference is passed as the type that it refers to. NULL: no such overload.
const Type *builtin_result(Types *types, Builtin builtin,
                           const Type *const *arguments, uint32_t count);

#endif
