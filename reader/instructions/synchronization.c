// Atomics and barriers, as SPIR-V means them. lower_layout finds the atomic
// variables for the former, and lower_barriers WGSL's barriers for the latter.
#include "reader/instructions/instructions.h"

enum {
  ACQUIRES = SpvMemorySemanticsAcquireMask |
             SpvMemorySemanticsAcquireReleaseMask |
             SpvMemorySemanticsSequentiallyConsistentMask,
  RELEASES = SpvMemorySemanticsReleaseMask |
             SpvMemorySemanticsAcquireReleaseMask |
             SpvMemorySemanticsSequentiallyConsistentMask,
};

static uint32_t fence_bits(uint32_t scope, uint32_t semantics) {
  uint32_t bits =
      (semantics & SpvMemorySemanticsWorkgroupMemoryMask ? FENCE_WORKGROUP
                                                         : 0) |
      (semantics & SpvMemorySemanticsUniformMemoryMask ? FENCE_BUFFER : 0) |
      (semantics & SpvMemorySemanticsImageMemoryMask ? FENCE_IMAGE : 0);
  bool is_device = scope <= SpvScopeDevice || scope == SpvScopeQueueFamily;
  return scope == SpvScopeInvocation
             ? 0
             : bits | (is_device && bits & (FENCE_BUFFER | FENCE_IMAGE)
                           ? FENCE_DEVICE
                           : 0);
}

static void build_fence(Reader *reader, uint32_t bits) {
  if (bits) {
    build_statement(&reader->builder, NODE_FENCE)->fence = bits;
  }
}

static Builtin atomic_operation(uint32_t opcode) {
  switch (opcode) {
  case SpvOpAtomicLoad:
    return BUILTIN_ATOMIC_LOAD;
  case SpvOpAtomicStore:
    return BUILTIN_ATOMIC_STORE;
  case SpvOpAtomicExchange:
    return BUILTIN_ATOMIC_EXCHANGE;
  case SpvOpAtomicCompareExchange:
  case SpvOpAtomicCompareExchangeWeak:
    return BUILTIN_ATOMIC_COMPARE_EXCHANGE;
  case SpvOpAtomicIIncrement:
  case SpvOpAtomicIAdd:
  case SpvOpAtomicFAddEXT:
    return BUILTIN_ATOMIC_ADD;
  case SpvOpAtomicIDecrement:
  case SpvOpAtomicISub:
    return BUILTIN_ATOMIC_SUB;
  case SpvOpAtomicSMin:
  case SpvOpAtomicUMin:
  case SpvOpAtomicFMinEXT:
    return BUILTIN_ATOMIC_MIN;
  case SpvOpAtomicSMax:
  case SpvOpAtomicUMax:
  case SpvOpAtomicFMaxEXT:
    return BUILTIN_ATOMIC_MAX;
  case SpvOpAtomicAnd:
    return BUILTIN_ATOMIC_AND;
  case SpvOpAtomicOr:
    return BUILTIN_ATOMIC_OR;
  case SpvOpAtomicXor:
    return BUILTIN_ATOMIC_XOR;
  default:
    return BUILTIN_NONE;
  }
}

static Node *atomic_reference(Reader *reader, Node *reference,
                              Builtin operation) {
  Variable *root = root_of(reference);
  if (reference->type->bits == 64) {
    fail_feature(reader->context, "64-bit atomics");
  }
  if (reference->type->bits != 32 || !is_scalar(reference->type)) {
    fail_unsupported(reader->context,
                     "an atomic on a vector or on fewer than 32 bits");
  }
  if ((!spaces[root->space].is_shared && reference->kind != NODE_TEXEL) ||
      (root->resource && root->resource->role == ROLE_PUSH_CONSTANTS)) {
    fail_invalid(
        reader,
        "an atomic needs a scalar in a storage buffer or in workgroup memory");
  }
  root->is_written |= operation != BUILTIN_ATOMIC_LOAD;
  return reference;
}

// The node's type is that of the operation, whatever signedness the memory has.
static void read_atomic(Reader *reader, Instruction instruction,
                        Builtin operation) {
  Builder *builder = &reader->builder;
  uint32_t opcode = instruction.opcode,
           at = operation == BUILTIN_ATOMIC_STORE ? 1 : 3, count = 1;
  SourceType *source = operation == BUILTIN_ATOMIC_STORE
                           ? use_id(reader, word(reader, instruction, 4))->type
                           : result_type(reader, instruction);
  Node *operands[3] = {atomic_reference(
      reader, typed_reference(reader, instruction, at, source), operation)};
  const Type *type = operands[0]->type;
  if (opcode >= SpvOpAtomicSMin && opcode <= SpvOpAtomicUMax &&
      is_integer(type)) {
    type = type_scalar(opcode == SpvOpAtomicSMin || opcode == SpvOpAtomicSMax
                           ? TYPE_I32
                           : TYPE_U32);
  }
  if (is_float(type) && opcode > SpvOpAtomicExchange &&
      opcode <= SpvOpAtomicXor) {
    fail_invalid(reader, "an integer atomic is applied to a float");
  }
  if (opcode == SpvOpAtomicIIncrement || opcode == SpvOpAtomicIDecrement) {
    operands[count++] = constant_number(reader->module, type, 1);
  } else if (operation == BUILTIN_ATOMIC_COMPARE_EXCHANGE) {
    operands[count++] = operand(reader, instruction, 8);
    operands[count++] = operand(reader, instruction, 7);
  } else if (operation != BUILTIN_ATOMIC_LOAD) {
    operands[count++] = operand(reader, instruction, at + 3);
  }
  for (uint32_t i = 1; i < count; i++) {
    operands[i] = build_bitcast(builder, type->scalar, operands[i]);
    expect_type(builder, operands[i], type);
  }
  uint32_t semantics = constant_operand(reader, instruction, at + 2);
  uint32_t fence =
      fence_bits(constant_operand(reader, instruction, at + 1), semantics);
  build_fence(reader, semantics & RELEASES ? fence : 0);
  Node *atomic = build_node(
      builder, NODE_ATOMIC,
      operation == BUILTIN_ATOMIC_STORE ? type_void() : type, count, operands);
  atomic->op = (uint8_t)operation;
  build_fence(reader, semantics & ACQUIRES ? fence : 0);
  if (operation != BUILTIN_ATOMIC_STORE) {
    define_value(
        reader, instruction,
        as_result(builder, atomic,
                  value_type(reader, result_type(reader, instruction))));
  }
}

bool read_synchronization(Reader *reader, Instruction instruction) {
  if (instruction.opcode == SpvOpControlBarrier ||
      instruction.opcode == SpvOpMemoryBarrier) {
    bool waits = instruction.opcode == SpvOpControlBarrier;
    uint32_t scope = constant_operand(reader, instruction, 1 + waits);
    build_fence(reader, fence_bits(scope, constant_operand(reader, instruction,
                                                           2 + waits)) |
                            (waits ? FENCE_WAITS : 0));
    return true;
  }
  Builtin operation = atomic_operation(instruction.opcode);
  if (operation) {
    read_atomic(reader, instruction, operation);
  }
  return operation;
}
