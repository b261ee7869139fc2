// From an operand's id to its node, and from a result's node to its id.
#ifndef READER_VALUES_H
#define READER_VALUES_H

#include "reader/reader.h"

Id *read_global(Reader *reader, uint32_t id);
// The first is unchecked, for pointers and handles.
Id *define(Reader *reader, Instruction instruction, Node *node);
void define_value(Reader *reader, Instruction instruction, Node *node);
// The other half of a sampled image, which may be the image itself.
Node *sampler_half(const Reader *reader, const Id *id);
void set_sampler(Reader *reader, Id *id, Node *sampler);
void define_zero(Reader *reader, Instruction instruction);
// An integer of up to 32 bits, extended as the opcode reads it.
Node *as_integer(Reader *reader, Value value, bool is_signed);
// A count or index of any width, as 32 bits.
Node *as_index(Reader *reader, Value value);
Node *index_operand(Reader *reader, Instruction instruction, uint32_t index);
uint32_t constant_operand(Reader *reader, Instruction instruction,
                          uint32_t index);
// Gives a 32-bit integer the signedness and width of `type`.
Node *as_result(Reader *reader, Node *value, const SourceType *type);

// The less common halves of what follows.
Id *use_distant_id(Reader *reader, uint32_t id);
Node *make_operand(Reader *reader, const Id *id);
void name_value(Reader *reader, const Id *id);
_Noreturn void fail_id(Reader *reader, const char *before, uint32_t id,
                       const char *after);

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

HOT_INLINE Value operand(Reader *reader, Instruction instruction,
                         uint32_t index) {
  const Id *id = use_id(reader, word(reader, instruction, index));
  return (Value){id->form >= FORM_VALUE ? id->node : make_operand(reader, id),
                 id->type};
}

HOT_INLINE Value pointer_operand(Reader *reader, Instruction instruction,
                                 uint32_t index) {
  const Id *id = use_id(reader, word(reader, instruction, index));
  if (id->type->opcode != SpvOpTypePointer) {
    fail_id(reader, "expected a pointer, found ", instruction.words[index], "");
  }
  return (Value){id->node, id->type};
}

// Like `define` and `define_value`, for a caller that has the result type.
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
  id->form = FORM_OTHER;
  id->lane = 0;
  return id;
}

HOT_INLINE void define_value_as(Reader *reader, Instruction instruction,
                                SourceType *type, Node *node) {
  Id *id = define_as(reader, instruction, type, node);
  if (node->type != type->value) {
    expect_type(&reader->builder, node, value_type(reader, type));
  }
  id->form = type->opcode == SpvOpTypeVoid ? FORM_OTHER : FORM_VALUE;
  if (id->has_name) {
    name_value(reader, id);
  }
}

#endif
