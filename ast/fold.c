#include "ast/fold.h"

#include "util/half.h"

static Node *constant_of_lanes(Module *module, const Type *type,
                               const uint64_t *lanes) {
  Node *scalars[4] = {0};
  for (uint32_t i = 0; i < type->count; i++) {
    scalars[i] = constant_scalar(module, type->scalar, lanes[i]);
  }
  return type->count == 1 ? scalars[0]
                          : constant_composite(module, type, scalars);
}

static bool is_finite(double value) { return value - value == 0; }

// Extended to 64 bits.
static uint64_t integer_lane(const Node *constant, uint32_t lane) {
  uint64_t bits = constant_bits(constant, lane);
  return is_signed(constant->type) && constant->type->bits < 64
             ? (uint64_t)(int32_t)bits
             : bits;
}

static bool compare(Operator op, bool is_less, bool is_equal) {
  switch (op) {
  case OP_EQUAL:
    return is_equal;
  case OP_LESS:
    return is_less;
  case OP_LESS_EQUAL:
    return is_less || is_equal;
  default:
    return !compare(operators[op].opposite, is_less, is_equal);
  }
}

// Where SPIR-V leaves the result undefined, it is WGSL's at run time.
static uint64_t divide(Operator op, bool is_signed, uint64_t a, uint64_t b) {
  bool is_quotient = op == OP_DIVIDE;
  if (!b) {
    return is_quotient ? a : 0;
  }
  if (!is_signed) {
    return is_quotient ? a / b : a % b;
  }
  if (b == UINT64_MAX) {
    return is_quotient ? 0 - a : 0;
  }
  return (uint64_t)(is_quotient ? (int64_t)a / (int64_t)b
                                : (int64_t)a % (int64_t)b);
}

static uint64_t operate_on_integers(Operator op, const Type *type, uint64_t a,
                                    uint64_t b) {
  uint64_t distance = b & (type->bits == 64 ? 63 : 31);
  switch (op) {
  case OP_ADD:
    return a + b;
  case OP_SUBTRACT:
    return a - b;
  case OP_MULTIPLY:
    return a * b;
  case OP_DIVIDE:
  case OP_REMAINDER:
    return divide(op, is_signed(type), a, b);
  case OP_AND:
  case OP_LOGICAL_AND:
    return a & b;
  case OP_OR:
  case OP_LOGICAL_OR:
    return a | b;
  case OP_XOR:
    return a ^ b;
  case OP_SHIFT_LEFT:
    return a << distance;
  case OP_SHIFT_RIGHT:
    return is_signed(type) && a >> 63 ? ~(~a >> distance) : a >> distance;
  default:
    return compare(op, is_signed(type) ? (int64_t)a < (int64_t)b : a < b,
                   a == b);
  }
}

static bool operate_on_floats(Operator op, float x, float y, uint64_t *result) {
  if (!is_finite(x) || !is_finite(y) || op == OP_REMAINDER ||
      (op == OP_DIVIDE && y == 0)) {
    return false;
  }
  if (is_in_class(op, CLASS_COMPARISON)) {
    *result = compare(op, x < y, x == y);
    return true;
  }
  const float results[] = {[OP_ADD] = x + y,
                           [OP_SUBTRACT] = x - y,
                           [OP_MULTIPLY] = x * y,
                           [OP_DIVIDE] = op == OP_DIVIDE ? x / y : 0};
  *result = float_bits(results[op]);
  return is_finite(results[op]);
}

Node *fold_binary(Module *module, Operator op, const Type *type, Node *left,
                  Node *right) {
  const Type *given = left->type;
  if (!is_constant(left) || !is_constant(right) ||
      (is_float(given) && given->bits != 32) || given->kind == TYPE_MATRIX ||
      right->type->kind == TYPE_MATRIX) {
    return NULL;
  }
  uint64_t lanes[4] = {0};
  for (uint32_t i = 0; i < type->count; i++) {
    if (!is_float(given)) {
      lanes[i] = operate_on_integers(op, given, integer_lane(left, i),
                                     integer_lane(right, i));
    } else if (!operate_on_floats(op, (float)constant_value(left, i),
                                  (float)constant_value(right, i), &lanes[i])) {
      return NULL;
    }
  }
  return constant_of_lanes(module, type, lanes);
}

Node *fold_unary(Module *module, Operator op, Node *operand) {
  const Type *type = operand->type;
  if (!is_constant(operand)) {
    return NULL;
  }
  uint64_t lanes[4] = {0}, sign = (uint64_t)1 << (type->bits == 64 ? 63 : 31);
  for (uint32_t i = 0; i < type->count; i++) {
    uint64_t bits = constant_bits(operand, i);
    if (op == OP_NEGATE) {
      lanes[i] = is_float(type) ? bits ^ sign : 0 - bits;
    } else {
      lanes[i] = op == OP_NOT ? !bits : ~bits;
    }
  }
  return constant_of_lanes(module, type, lanes);
}

static Node *convert_lane(Module *module, const Type *to, const Node *constant,
                          uint32_t lane) {
  const Type *from = constant->type;
  double value = constant_value(constant, lane);
  if (!is_float(from) && is_integer(to)) {
    return constant_scalar(module, to->scalar, integer_lane(constant, lane));
  }
  // A 64-bit integer would be rounded twice.
  if (!is_finite(value) || is_wide_integer(from) || is_wide_integer(to)) {
    return NULL;
  }
  if (is_float(to)) {
    return constant_float(module, to->scalar, value);
  }
  if (to->scalar == TYPE_BOOL) {
    return constant_bool(module, value != 0);
  }
  double lowest = is_signed(to) ? -0x1p31 : 0;
  return value < lowest || value >= lowest + 0x1p32
             ? NULL
             : constant_scalar(module, to->scalar, (uint64_t)(int64_t)value);
}

Node *fold_convert(Module *module, const Type *type, Node *value) {
  if (value->type == type || !is_constant(value)) {
    return value->type == type ? value : NULL;
  }
  Node *lanes[4] = {0};
  for (uint32_t i = 0; i < type->count; i++) {
    lanes[i] = convert_lane(module, type, value, i);
    if (!lanes[i]) {
      return NULL;
    }
  }
  return type->count == 1 ? lanes[0] : constant_composite(module, type, lanes);
}

Node *fold_bitcast(Module *module, const Type *type, Node *value) {
  if (!is_constant(value) || type->bits != value->type->bits ||
      type->bits < 32) {
    return NULL;
  }
  uint64_t lanes[4] = {0};
  for (uint32_t i = 0; i < type->count; i++) {
    lanes[i] = constant_bits(value, i);
  }
  return constant_of_lanes(module, type, lanes);
}

static Node *fold_signed_mod(Module *module, const Node *left,
                             const Node *right) {
  uint64_t lanes[4] = {0};
  for (uint32_t i = 0; i < left->type->count; i++) {
    uint64_t divisor = integer_lane(right, i),
             rest = divide(OP_REMAINDER, true, integer_lane(left, i), divisor);
    lanes[i] = rest && (rest ^ divisor) >> 63 ? rest + divisor : rest;
  }
  return constant_of_lanes(module, left->type, lanes);
}

Node *fold_builtin(Module *module, Builtin builtin, Node *const *arguments) {
  switch (builtin) {
  case BUILTIN_SELECT:
    if (is_splat_of(arguments[2], 0)) {
      return arguments[0];
    }
    return is_splat_of(arguments[2], 1) ? arguments[1] : NULL;
  case BUILTIN_SIGNED_MOD:
    return is_constant(arguments[0]) && is_constant(arguments[1])
               ? fold_signed_mod(module, arguments[0], arguments[1])
               : NULL;
  case BUILTIN_ALL:
  case BUILTIN_ANY:
    return is_scalar(arguments[0]->type) ? arguments[0] : NULL;
  default:
    return NULL;
  }
}

Node *fold_swizzle(Module *module, const Type *type, Node *vector,
                   uint32_t lanes) {
  if (type == vector->type && lanes == (0xe4 & ((1U << type->count * 2) - 1))) {
    return vector;
  }
  if (!is_constant(vector)) {
    return NULL;
  }
  Node *picked[4] = {0};
  for (uint32_t i = 0; i < type->count; i++) {
    picked[i] = constant_child(module, vector, lanes >> i * 2 & 3);
  }
  return constant_composite(module, type, picked);
}

Node *fold_extract(Module *module, Node *value, const Node *index) {
  if (!is_constant(index)) {
    return NULL;
  }
  // Any child will do for an index that is out of range.
  uint32_t at = index->bits < value->type->count ? index->bits : 0;
  if (is_constant(value)) {
    return constant_child(module, value, at);
  }
  if (value->kind != NODE_CONSTRUCT) {
    return NULL;
  }
  if (value->count == value->type->count) {
    return value->operands[at];
  }
  Node *const *part = value->operands;
  for (at = value->count > 1 ? at : 0; at >= (*part)->type->count; part++) {
    at -= (*part)->type->count;
  }
  return is_scalar((*part)->type) ? *part : NULL;
}

Node *fold_construct(Module *module, const Type *type, uint32_t count,
                     Node *const *operands) {
  for (uint32_t i = 0; i < count; i++) {
    if (!is_constant(operands[i])) {
      return NULL;
    }
  }
  if (count == type->count) {
    return constant_composite(module, type, operands);
  }
  // A vector from fewer parts than it has components.
  uint64_t lanes[4] = {0};
  for (uint32_t i = 0, at = 0; at < type->count; i = (i + 1) % count) {
    for (uint32_t j = 0; j < operands[i]->type->count; j++) {
      lanes[at++] = constant_bits(operands[i], j);
    }
  }
  return constant_of_lanes(module, type, lanes);
}

Node *fold_node(Module *module, const Node *node) {
  Node *const *operands = node->operands;
  switch (node->kind) {
  case NODE_EXTRACT:
    return fold_extract(module, operands[0], operands[1]);
  case NODE_SWIZZLE:
    return fold_swizzle(module, node->type, operands[0], node->lanes);
  case NODE_UNARY:
    return fold_unary(module, node->op, operands[0]);
  case NODE_BINARY:
    return fold_binary(module, node->op, node->type, operands[0], operands[1]);
  case NODE_CONSTRUCT:
    return fold_construct(module, node->type, node->count, operands);
  case NODE_CONVERT:
    return fold_convert(module, node->type, operands[0]);
  case NODE_BITCAST:
    return fold_bitcast(module, node->type, operands[0]);
  case NODE_BUILTIN:
    return fold_builtin(module, node->op, operands);
  default:
    return NULL;
  }
}
