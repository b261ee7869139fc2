// Which indices are multiples of 2 or 4. Variables start as multiples of
// anything, and lose that until nothing changes.
#include "lower/memory/neighbours.h"

enum { MOST_ZEROS = 8, MOST_ROUNDS = 6 };

static uint8_t *zeros_at(Neighbours *neighbours, const Node *node) {
  return &AT(neighbours->module->context, neighbours->zeros, node);
}

static uint32_t zeros_of(Neighbours *neighbours, const Node *value) {
  if (!is_constant(value)) {
    return *zeros_at(neighbours, value);
  }
  uint32_t count = 0;
  while (count < MOST_ZEROS && !(value->bits >> count & 1)) {
    count++;
  }
  return count;
}

static uint32_t zeros_of_binary(Neighbours *neighbours, const Node *node) {
  const Node *right = node->operands[1];
  uint32_t a = zeros_of(neighbours, node->operands[0]),
           b = zeros_of(neighbours, right);
  switch (node->op) {
  case OP_ADD:
  case OP_SUBTRACT:
  case OP_OR:
  case OP_XOR:
  case OP_REMAINDER:
    return min_u32(a, b);
  case OP_AND:
    return max_u32(a, b);
  case OP_MULTIPLY:
    return a + b;
  case OP_SHIFT_LEFT:
    return a + (is_constant(right) ? right->bits % 32 : 0);
  case OP_SHIFT_RIGHT:
    return is_constant(right) && right->bits < a ? a - right->bits : 0;
  case OP_DIVIDE:
    return is_splat_of(right, 1U << b) && b < a ? a - b : 0;
  default:
    return 0;
  }
}

static bool is_number(const Node *node) {
  return is_integer(node->type) && is_scalar(node->type);
}

static bool is_followed(const Node *node) {
  return node->kind == NODE_VARIABLE && is_local(node->variable) &&
         is_number(node);
}

static uint32_t zeros_of_result(Neighbours *neighbours, const Node *node,
                                bool trusts_variables) {
  const Node *operand = node->operands[0];
  if (node->kind == NODE_LOAD) {
    return trusts_variables && is_followed(operand)
               ? MOST_ZEROS - *zeros_at(neighbours, operand)
               : 0;
  }
  if (node->kind == NODE_BINARY) {
    return min_u32(zeros_of_binary(neighbours, node), MOST_ZEROS);
  }
  bool keeps_bits =
      is_one_of(node, KIND_BIT(CONVERT) | KIND_BIT(BITCAST) | KIND_BIT(LET));
  return keeps_bits && is_number(operand) ? zeros_of(neighbours, operand) : 0;
}

// Returns whether a variable lost any.
static bool sweep(Neighbours *neighbours, const Function *function,
                  bool trusts_variables) {
  bool has_changed = false;
  EACH_NODE(node, function) {
    if (node->count && !is_reference(node) && is_number(node)) {
      *zeros_at(neighbours, node) =
          (uint8_t)zeros_of_result(neighbours, node, trusts_variables);
    }
    for (uint32_t i = 0; node->kind != NODE_LOAD && i < node->count; i++) {
      if (is_followed(node->operands[i])) {
        uint8_t *lost = zeros_at(neighbours, node->operands[i]);
        uint32_t now =
            MOST_ZEROS - (node->kind == NODE_STORE
                              ? zeros_of(neighbours, node->operands[1])
                              : 0);
        has_changed |= now > *lost;
        *lost = (uint8_t)max_u32(*lost, now);
      }
    }
  }
  return has_changed;
}

void find_zero_bits(Neighbours *neighbours, const Function *function) {
  for (uint32_t round = 0; round < MOST_ROUNDS; round++) {
    if (!sweep(neighbours, function, true)) {
      return;
    }
  }
  sweep(neighbours, function, false);
}

SplitIndex split_index(Neighbours *neighbours, Node *index, uint32_t stride) {
  bool has_constant = index->kind == NODE_BINARY && index->op == OP_ADD &&
                      is_constant(index->operands[1]);
  Node *term = has_constant ? index->operands[0] : index;
  uint32_t zeros = zeros_of(neighbours, term) + (stride % 2 == 0);
  return (SplitIndex){term, has_constant ? index->operands[1]->bits : 0,
                      1U << min_u32(zeros, 2)};
}
