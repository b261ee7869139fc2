// From an operand's id to its node, and from a result's node to its id.
// Constants and variables are read on first use.
#include "reader/instructions/instructions.h"

static Node *read_zero(Reader *reader, SourceType *type) {
  if (!is_pointer_or_handle(type)) {
    return constant_zero(reader->module, value_type(reader, type));
  }
  if (!reader->no_handle) {
    reader->no_handle =
        new_variable(reader->module, SPACE_HANDLE, &type_handle, NULL)->node;
  }
  return reader->no_handle;
}

static Id *read_global(Reader *reader, uint32_t id) {
  Instruction instruction = declaration_of(reader, id, "a value");
  if (instruction.opcode == SpvOpVariable ||
      instruction.opcode == OP_UNTYPED_VARIABLE) {
    return read_variable(reader, id);
  }
  SourceType *type = instruction.opcode == SpvOpConstantNull ||
                             instruction.opcode == SpvOpUndef ||
                             instruction.opcode == OP_POISON
                         ? result_type(reader, instruction)
                         : NULL;
  if (!type || (!is_pointer_or_handle(type))) {
    return read_constant(reader, id);
  }
  Id *known = id_of(reader, id);
  known->type = type;
  known->node = read_zero(reader, type);
  known->stamp = STAMP_GLOBAL;
  return known;
}

Id *use_distant_id(Reader *reader, uint32_t id) {
  Id *known = id_of(reader, id);
  if (known->stamp == STAMP_GLOBAL) {
    return known;
  }
  if (known->stamp < reader->stamp) {
    return read_global(reader, id);
  }
  // The first block dominates all.
  const Label *home = home_of(reader, known);
  if (home && home->depth) {
    check_dominance(reader, id, home);
  }
  return known;
}

Node *make_operand(Reader *reader, const Id *id) {
  if (is_pointer_or_handle(id->type)) {
    return pointer_value(reader, id);
  }
  value_type(reader, id->type);
  if (id->node->type->kind == TYPE_VOID) {
    fail_invalid(reader, "an operand is void");
  }
  return current_value(id->node);
}

void fail_id(Reader *reader, const char *before, uint32_t id,
             const char *after) {
  fail(reader->context, FAIL_INVALID, "%s%%%u%s", before, id, after);
}

void name_value(Reader *reader, const Id *id) {
  if (!is_leaf(id->node) && !id->node->name) {
    id->node->name = function_hint(reader, name_of(reader, id));
  }
}

Id *define(Reader *reader, Instruction instruction, Node *node) {
  return define_as(reader, instruction, result_type(reader, instruction), node);
}

void define_value(Reader *reader, Instruction instruction, Node *node) {
  define_value_as(reader, instruction, result_type(reader, instruction), node);
}

Node *sampler_half(const Reader *reader, const Id *id) {
  return id->holds == HOLDS_SAMPLED_IMAGE
             ? reader->notes.items[id->notes].sampler
             : id->node;
}

void set_sampler(Reader *reader, Id *id, Node *sampler) {
  if (sampler != id->node) {
    id->holds = HOLDS_SAMPLED_IMAGE;
    edit_notes(reader, id)->sampler = sampler;
  }
}

void define_zero(Reader *reader, Instruction instruction) {
  define(reader, instruction,
         read_zero(reader, result_type(reader, instruction)));
}

Node *index_operand(Reader *reader, Instruction instruction, uint32_t index) {
  return as_index(&reader->builder, operand(reader, instruction, index));
}

uint32_t constant_operand(Reader *reader, Instruction instruction,
                          uint32_t index) {
  const Node *node = operand(reader, instruction, index);
  if (!is_constant(node)) {
    node = freeze(reader, static_value(reader, instruction.words[index]));
  }
  if (!is_scalar(node->type) || !is_integer(node->type)) {
    fail_invalid(reader, "expected a constant integer");
  }
  return node->bits;
}
