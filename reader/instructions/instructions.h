// The fifth layer: the instructions of a block, and the ids that they use and
// define.
#ifndef READER_INSTRUCTIONS_INSTRUCTIONS_H
#define READER_INSTRUCTIONS_INSTRUCTIONS_H

#include "reader/variables/variables.h"

// instructions.c
void read_instructions(Reader *reader, uint32_t offset, uint32_t end);

// operands.c
// The first is unchecked, for pointers and handles.
Id *define(Reader *reader, Instruction instruction, Node *node);
void define_value(Reader *reader, Instruction instruction, Node *node);
void define_zero(Reader *reader, Instruction instruction);
// The other half of a sampled image, which may be the image itself.
Node *sampler_half(const Reader *reader, const Id *id);
void set_sampler(Reader *reader, Id *id, Node *sampler);
Node *index_operand(Reader *reader, Instruction instruction, uint32_t index);
// Freezes a specialization constant that gives it.
uint32_t constant_operand(Reader *reader, Instruction instruction,
                          uint32_t index);
// The less common halves of what follows.
Id *use_distant_id(Reader *reader, uint32_t id);
Node *make_operand(Reader *reader, const Id *id);
void name_value(Reader *reader, const Id *id);
_Noreturn void fail_id(Reader *reader, const char *before, uint32_t id,
                       const char *after);

// pointers.c. An id of such a type holds a reference, so these two convert.
void define_pointer(Reader *reader, Instruction instruction, Node *value);
Node *pointer_value(Reader *reader, const Id *id);
// What a pointer operand refers to, as a value of `type` if it is untyped.
Node *typed_reference(Reader *reader, Instruction instruction, uint32_t index,
                      SourceType *type);
// The place of the mask for a copy's source, given that for its target.
uint32_t source_operands(Instruction instruction, uint32_t at);
void note_memory_operands(Instruction instruction, uint32_t at,
                          const Node *reference);
// The reference for one access, with the alignment that this implies.
Node *aligned_reference(Reader *reader, Node *reference);
// OpPtrAccessChain's first step, over elements of the pointer's stride.
Node *step_pointer(Reader *reader, SourceType *pointer, SourceType *pointee,
                   Node *reference, Node *step);
// Returns false if the instruction is not about pointers.
bool read_pointer_instruction(Reader *reader, Instruction instruction);

// Any id that an instruction may use here.
HOT_INLINE Id *use_id(Reader *reader, uint32_t id) {
  if (id - 1 < reader->dense_count) {
    Id *known = &reader->ids[id - 1];
    if (known->stamp == reader->label_stamp || known->stamp == STAMP_GLOBAL) {
      return known;
    }
  }
  return use_distant_id(reader, id);
}

HOT_INLINE Node *operand(Reader *reader, Instruction instruction,
                         uint32_t index) {
  const Id *id = use_id(reader, word(reader, instruction, index));
  return id->holds == HOLDS_VALUE ? id->node : make_operand(reader, id);
}

HOT_INLINE Node *pointer_operand(Reader *reader, Instruction instruction,
                                 uint32_t index) {
  const Id *id = use_id(reader, word(reader, instruction, index));
  if (id->type->opcode != SpvOpTypePointer) {
    fail_id(reader, "expected a pointer, found ", instruction.words[index], "");
  }
  return id->node;
}

// Like `define` and `define_value`, for a caller that has the result type.
// Check the node first: reading may go on after a failure, and trusts each id.
HOT_INLINE Id *define_as(Reader *reader, Instruction instruction,
                         SourceType *type, Node *node) {
  Id *id = id_of(reader, word(reader, instruction, 2));
  if (id->declaration ||
      (id->stamp >= reader->stamp && instruction.opcode != SpvOpPhi)) {
    fail_id(reader, "id ", instruction.words[2], " is defined twice");
  }
  id->type = type;
  id->node = node;
  id->stamp = reader->label_stamp;
  id->holds = HOLDS_UNCHECKED;
  return id;
}

HOT_INLINE void define_value_as(Reader *reader, Instruction instruction,
                                SourceType *type, Node *node) {
  if (is_pointer_or_handle(type)) {
    define_pointer(reader, instruction, node);
    return;
  }
  if (node->type != type->value) {
    expect_type(&reader->builder, node, value_type(reader, type));
  }
  Id *id = define_as(reader, instruction, type, node);
  id->holds = type->opcode == SpvOpTypeVoid ? HOLDS_UNCHECKED : HOLDS_VALUE;
  if (id->has_name) {
    name_value(reader, id);
  }
}

// memory.c
// An array that an override sizes cannot be a value or words, so this freezes
// that.
void fix_length(Reader *reader, Node *reference);
Node *load_reference(Reader *reader, Node *reference);
void store_reference(Reader *reader, Node *reference, Node *value);
void read_local_variable(Reader *reader, Instruction instruction);
void read_load(Reader *reader, Instruction instruction);
void read_store(Reader *reader, Instruction instruction);
void read_copy_memory(Reader *reader, Instruction instruction);
void read_access_chain(Reader *reader, Instruction instruction);
void read_array_length(Reader *reader, Instruction instruction);

// floats.c
// Returns whether the mode is about floats.
bool read_float_mode(Reader *reader, Instruction mode);
// Also refuses the modes that WGSL cannot keep for this instruction.
FloatRules float_rules_of(Reader *reader, Instruction instruction);

// These three return false if the instruction is not theirs.
bool read_image_instruction(Reader *reader, Instruction instruction);
bool read_subgroup(Reader *reader, Instruction instruction);
bool read_synchronization(Reader *reader, Instruction instruction);

// calls.c

// How the callee rebuilds one argument, or one half of a sampled image.
typedef struct Recipe {
  Node *root;
  bool is_value; // even if the parameter is a pointer or a handle
  Node **indices;
  uint32_t index_count;
} Recipe;

// A function as it is read for one shape of its arguments.
typedef struct Instance {
  Function *function;
  const SourceFunction *source;
  Recipe *recipes; // two for each parameter
} Instance;

Function *instantiate_entry(Reader *reader, uint32_t id);
void read_call(Reader *reader, Instruction instruction);
// Defines the ids of the parameters, as the instance's function begins.
void read_parameters(Reader *reader, const Instance *instance);

#endif
