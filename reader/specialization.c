// Expressions on specialization constants, and their values at the defaults.
#include "reader/values.h"

Node *read_spec_constant(Reader *reader, Instruction instruction) {
  if (instruction.opcode != SpvOpSpecConstantOp) {
    return read_override(reader, instruction);
  }
  uint32_t opcode = word(reader, instruction, 3);
  uint32_t *words = NEW_ARRAY(reader->context, uint32_t, instruction.count);
  memcpy(words, instruction.words, 3 * sizeof *words);
  memcpy(words + 3, instruction.words + 4,
         (instruction.count - 4) * sizeof *words);
  // Derivatives and what follows them depend on the invocation.
  Node *node =
      opcode < SpvOpDPdx
          ? read_operation(reader,
                           (Instruction){words, instruction.count - 1, opcode})
          : NULL;
  if (!node) {
    fail_invalid(reader,
                 "OpSpecConstantOp has an operation that is not allowed there");
  }
  return node;
}

Node *static_value(Reader *reader, uint32_t id) {
  Builder saved = reader->builder;
  Block *prologue = reader->prologue;
  bool was_static = reader->is_static;
  const Id *known = id_of(reader, id);
  if (known->stamp != STAMP_GLOBAL) {
    reader->builder.function =
        new_function(reader->module, type_scalar(TYPE_VOID), NULL);
    reader->prologue = reader->builder.function->body;
    reader->is_static = true;
    known = read_global(reader, id);
  }
  reader->builder = saved;
  reader->prologue = prologue;
  reader->is_static = was_static;
  if (known->type->opcode == SpvOpTypePointer || is_handle_type(known->type)) {
    fail_invalid(reader, "expected a constant");
  }
  return known->node;
}

static Node *evaluate(Reader *reader, Builder *scratch, Node *node,
                      bool freezes, uint32_t depth) {
  if (is_constant(node)) {
    return node;
  }
  if (node->kind == NODE_NAME) {
    Variable *override = node->variable;
    if (freezes) {
      freeze_override(override);
    }
    return override->specialization->likely;
  }
  void **slot = KEY_SLOT(reader, KEY_EVALUATED, (uintptr_t)node, freezes);
  if (!*slot && node->kind != NODE_LOAD && depth < LIMIT_CONSTANT_DEPTH * 2) {
    Node *copy = build_copy(scratch, node);
    for (uint32_t i = 0; i < node->count; i++) {
      copy->operands[i] =
          evaluate(reader, scratch, node->operands[i], freezes, depth + 1);
    }
    *slot = refold(scratch, copy);
  }
  if (!*slot || !is_constant(*slot)) {
    fail(reader->context, FAIL_IMPOSSIBLE,
         "a size comes from operations on specialization constants that cannot "
         "be evaluated here");
  }
  return *slot;
}

Node *evaluate_expression(Reader *reader, Node *expression, bool freezes) {
  if (is_constant(expression)) {
    return expression;
  }
  Builder scratch =
      builder_in(&reader->builder, new_block(reader->module, NULL));
  return evaluate(reader, &scratch, expression, freezes, 0);
}

Node *freeze(Reader *reader, Node *expression) {
  return evaluate_expression(reader, expression, true);
}
