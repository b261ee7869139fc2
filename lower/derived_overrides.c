// WGSL evaluates both arms of a `select`, and rejects a pipeline if either
// divides by zero or shifts a bit out. naga also rejects unsigned arithmetic
// that wraps, though not signed.
#include "lower/lower.h"

typedef struct Deriver {
  Module *module;
  Builder builder; // into a block of no function
  const Variable *derived;
} Deriver;

static Node *inlined(Node *node) {
  if (node->block) {
    node->block = NULL;
    for (uint32_t i = 0; i < node->count; i++) {
      inlined(node->operands[i]);
    }
  }
  return node;
}

// An operand that can be written more than once.
static Node *named(const Deriver *deriver, Node *value) {
  if (is_leaf(value)) {
    return value;
  }
  Module *module = deriver->module;
  Variable *part = new_variable(
      module, SPACE_OVERRIDE, value->type,
      arena_join(module->context, deriver->derived->hint, "_part"));
  part->initializer = inlined(value);
  part->input = deriver->derived->input;
  PUSH(module->context, module->overrides, part);
  return part->node;
}

static Node *wrapping(Builder *builder, Operator op, Node *left, Node *right) {
  Node *first = build_convert(builder, TYPE_I32, left);
  return build_convert(builder, left->type->scalar,
                       build_binary(builder, op, first,
                                    build_convert(builder, TYPE_I32, right)));
}

static Node *divide(Deriver *deriver, Operator op, Node *left, Node *right) {
  Builder *builder = &deriver->builder;
  Node *one = constant_number(deriver->module, right->type, 1);
  if (is_constant(right) && right->bits &&
      (right->type->scalar == TYPE_U32 || right->bits != UINT32_MAX)) {
    return build_binary(builder, op, left, right);
  }
  if (right->type->scalar == TYPE_U32) {
    return build_binary(builder, op, left,
                        build_builtin(builder, BUILTIN_MAX, NODES(right, one)));
  }
  left = named(deriver, left);
  right = named(deriver, right);
  Node *is_lowest = build_binary_with(builder, OP_EQUAL, left, 0x80000000);
  Node *overflows =
      build_binary(builder, OP_LOGICAL_AND, is_lowest,
                   build_binary_with(builder, OP_EQUAL, right, UINT32_MAX));
  Node *fails =
      build_binary(builder, OP_LOGICAL_OR,
                   build_binary_with(builder, OP_EQUAL, right, 0), overflows);
  return build_binary(builder, op, left,
                      build_select(builder, fails, one, right));
}

static Node *derive_binary(Deriver *deriver, Operator op, Node *left,
                           Node *right) {
  Builder *builder = &deriver->builder;
  switch (op) {
  case OP_ADD:
  case OP_SUBTRACT:
  case OP_MULTIPLY:
    return wrapping(builder, op, left, right);
  case OP_DIVIDE:
  case OP_REMAINDER:
    return divide(deriver, op, left, right);
  case OP_SHIFT_LEFT:
    return wrapping(
        builder, OP_MULTIPLY, left,
        build_binary(builder, op, constant_u32(deriver->module, 1),
                     build_binary_with(builder, OP_AND, right, 31)));
  case OP_SHIFT_RIGHT:
    return build_binary(builder, op, left,
                        build_binary_with(builder, OP_AND, right, 31));
  default:
    return build_binary(builder, op, left, right);
  }
}

static Node *derive(Deriver *deriver, Node *node) {
  if (is_leaf(node)) {
    return node;
  }
  Node *operands[3] = {0};
  for (uint32_t i = 0; i < node->count; i++) {
    operands[i] = derive(deriver, node->operands[i]);
  }
  if (node->kind == NODE_BINARY && node->count == 2) {
    return derive_binary(deriver, node->op, operands[0], operands[1]);
  }
  if (node->kind == NODE_UNARY && node->op == OP_NEGATE && node->count) {
    return build_binary(&deriver->builder, OP_SUBTRACT,
                        constant_zero(deriver->module, node->type),
                        operands[0]);
  }
  if (is_call_of(node, BUILTIN_SIGNED_MOD)) {
    Node *divisor = named(deriver, operands[1]);
    Node *sum =
        wrapping(&deriver->builder, OP_ADD,
                 divide(deriver, OP_REMAINDER, operands[0], divisor), divisor);
    return divide(deriver, OP_REMAINDER, sum, divisor);
  }
  Node *copy = build_copy(&deriver->builder, node);
  memcpy(copy->operands, operands, node->count * sizeof(Node *));
  return copy;
}

void lower_derived_override(Module *module, Variable *derived) {
  Deriver deriver = {
      module, builder_at(module, NULL, new_block(module, NULL), NULL), derived};
  module->context->word = derived->word;
  derived->initializer =
      inlined(derive(&deriver, derived->definition->body->last->operands[0]));
  derived->definition = NULL;
}
