// The second layer: instructions that compute a value from other values. They
// look up no id, so they serve functions and specialization constants alike.
#ifndef READER_OPERATIONS_OPERATIONS_H
#define READER_OPERATIONS_OPERATIONS_H

#include "reader/index/index.h"

typedef struct Operation {
  Builder *builder;
  uint32_t opcode;
  const Type *type; // of the result
  Node *const *operands;
  uint32_t count;
  const uint32_t *literals; // after the operands
  uint32_t literal_count;
} Operation;

bool is_operation(uint32_t opcode);
// How many of the `words` after the result id are operands, not literals.
uint32_t count_operands(uint32_t opcode, uint32_t words);
Node *translate_operation(const Operation *operation);

// Takes the instruction's number in the set as the opcode. Modf and Frexp store
// through a pointer, so their caller asks for the parts instead.
Node *translate_glsl(const Operation *operation);
// Likewise, for SPV_AMD_shader_trinary_minmax.
Node *translate_trinary(const Operation *operation);
void translate_two_parts(Builder *builder, Builtin builtin, Node *value,
                         Node *parts[2]);

_Noreturn void fail_operation(const Operation *operation, const char *problem);

static inline Node *argument(const Operation *operation, uint32_t index) {
  if (index >= operation->count) {
    fail_operation(operation, NULL);
  }
  return operation->operands[index];
}

// An integer of the same width, as the opcode reads it.
Node *as_integer(Builder *builder, Node *value, bool wants_signed);
// A count or index of any width, as 32 bits.
Node *as_index(Builder *builder, Node *value);
// Gives an integer the signedness and width of `type`.
Node *as_result(Builder *builder, Node *value, const Type *type);

// One file for each family.
bool is_arithmetic(uint32_t opcode);
Node *translate_arithmetic(const Operation *operation);
Node *translate_composite(const Operation *operation);
Node *translate_conversion(const Operation *operation);

#endif
