// The result type of every operator and builtin call.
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
  EFFECT_KILL = 1 << 6, // a discard that also ends the invocation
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
#define HELPER BUILTIN
#include "sem/builtins.def"
#undef BUILTIN
#undef HELPER
  BUILTIN_COUNT,
} Builtin;

typedef struct BuiltinInfo {
  const char *name, *overloads;
  const char *source; // of a helper, from its parameter list on; else NULL
  uint16_t scalars, effects;
} BuiltinInfo;

extern const BuiltinInfo builtins[BUILTIN_COUNT];

static inline bool is_texture_builtin(Builtin builtin) {
  return builtin >= BUILTIN_TEXTURE_DIMENSIONS &&
         builtin <= BUILTIN_TEXTURE_STORE;
}

// A reference is passed as the type that it refers to. NULL: no such overload.
const Type *builtin_result(Types *types, Builtin builtin,
                           const Type *const *arguments, uint32_t count);

typedef enum Operator {
  OP_ADD,
  OP_SUBTRACT,
  OP_MULTIPLY,
  OP_DIVIDE,
  OP_REMAINDER,
  OP_AND,
  OP_OR,
  OP_XOR,
  OP_SHIFT_LEFT,
  OP_SHIFT_RIGHT,
  OP_EQUAL,
  OP_NOT_EQUAL,
  OP_LESS,
  OP_GREATER_EQUAL,
  OP_GREATER,
  OP_LESS_EQUAL,
  OP_LOGICAL_AND,
  OP_LOGICAL_OR,
  OP_NEGATE,
  OP_NOT,
  OP_COMPLEMENT,
} Operator;

extern const char operator_spellings[OP_COMPLEMENT + 1][3];

static inline bool is_comparison(Operator op) {
  return op >= OP_EQUAL && op <= OP_LESS_EQUAL;
}

// NULL if the operator does not take such operands.
const Type *binary_result(Operator op, const Type *left, const Type *right);
const Type *unary_result(Operator op, const Type *operand);

#endif
