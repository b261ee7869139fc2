// Folds operators, conversions and builtins. Integer operations on constants
// are always folded, because WGSL rejects some that SPIR-V lets wrap.
#include "ast/fold.h"
#include "util/half.h"

static Node *constant_of_lanes(Module *module, const Type *type,
                               const uint32_t *lanes) {
  Node *scalars[4] = {0};
  for (uint32_t i = 0; i < type->count; i++) {
    scalars[i] = constant_scalar(module, type->scalar, lanes[i]);
  }
  return type->count == 1 ? scalars[0]
                          : constant_composite(module, type, scalars);
}

static bool is_finite(uint32_t bits) {
  return (bits & 0x7f800000) != 0x7f800000;
}

static int64_t integer_value(TypeKind scalar, uint32_t bits) {
  return scalar == TYPE_I32 && bits >> 31 ? (int64_t)bits - 0x100000000 : bits;
}

static bool compare(Operator op, double a, double b) {
  const bool results[] = {a == b, a != b, a<b, a >= b, a> b, a <= b};
  return results[op - OP_EQUAL];
}

static uint32_t integer_lane(Operator op, TypeKind scalar, uint32_t a,
                             uint32_t b) {
  int64_t x = integer_value(scalar, a), y = integer_value(scalar, b);
  switch (op) {
  case OP_ADD:
    return a + b;
  case OP_SUBTRACT:
    return a - b;
  case OP_MULTIPLY:
    return a * b;
  case OP_DIVIDE:
    return y ? (uint32_t)(x / y) : a;
  case OP_REMAINDER:
    return y ? (uint32_t)(x % y) : 0;
  case OP_AND:
  case OP_LOGICAL_AND:
    return a & b;
  case OP_OR:
  case OP_LOGICAL_OR:
    return a | b;
  case OP_XOR:
    return a ^ b;
  case OP_SHIFT_LEFT:
    return a << (b & 31);
  case OP_SHIFT_RIGHT:
    return (uint32_t)((uint64_t)x >> (b & 31));
  default:
    return compare(op, (double)x, (double)y);
  }
}

static bool float_lane(Operator op, uint32_t a, uint32_t b, uint32_t *result) {
  float x = float_from_bits(a), y = float_from_bits(b);
  if (!is_finite(a) || !is_finite(b) || op == OP_REMAINDER ||
      (op == OP_DIVIDE && y == 0)) {
    return false;
  }
  if (is_comparison(op)) {
    *result = compare(op, x, y);
    return true;
  }
  const float results[] = {x + y, x - y, x * y, op == OP_DIVIDE ? x / y : 0};
  *result = float_bits(results[op]);
  return is_finite(*result);
}

static Node *evaluate_binary(Module *module, Operator op, const Type *type,
                             const Node *left, const Node *right) {
  TypeKind scalar = left->type->scalar;
  if (scalar == TYPE_F16 || left->type->kind == TYPE_MATRIX ||
      right->type->kind == TYPE_MATRIX) {
    return NULL;
  }
  uint32_t lanes[4] = {0};
  for (uint32_t i = 0; i < type->count; i++) {
    uint32_t a = constant_lane(left, i), b = constant_lane(right, i);
    if (scalar != TYPE_F32) {
      lanes[i] = integer_lane(op, scalar, a, b);
    } else if (!float_lane(op, a, b, &lanes[i])) {
      return NULL;
    }
  }
  return constant_of_lanes(module, type, lanes);
}

// SPIR-V leaves these results undefined; WGSL would reject the whole module.
static Node *mend_right_operand(Builder *builder, Operator op, Node *left,
                                const Node *right) {
  bool divides = op == OP_DIVIDE || op == OP_REMAINDER;
  if (!divides && op != OP_SHIFT_LEFT && op != OP_SHIFT_RIGHT) {
    return NULL;
  }
  uint32_t lanes[4] = {0};
  bool changed = false;
  for (uint32_t i = 0; i < right->type->count; i++) {
    uint32_t bits = constant_lane(right, i);
    lanes[i] = divides ? bits + !bits : bits & 31;
    changed |= lanes[i] != bits;
  }
  return changed ? build_binary(
                       builder, op, left,
                       constant_of_lanes(builder->module, right->type, lanes))
                 : NULL;
}

static bool is_identity(Operator op, const Node *constant, bool is_right) {
  switch (op) {
  case OP_SUBTRACT:
  case OP_SHIFT_LEFT:
  case OP_SHIFT_RIGHT:
    return is_right && is_splat_of(constant, 0);
  case OP_ADD:
  case OP_OR:
  case OP_XOR:
  case OP_LOGICAL_OR:
    return is_splat_of(constant, 0);
  case OP_MULTIPLY:
  case OP_LOGICAL_AND:
    return is_splat_of(constant, 1);
  case OP_EQUAL:
  case OP_NOT_EQUAL:
    return constant->type->scalar == TYPE_BOOL &&
           is_splat_of(constant, op == OP_EQUAL);
  default:
    return false;
  }
}

static Node *fold_integer_binary(Builder *builder, Operator op,
                                 const Type *type, Node *left, Node *right) {
  if (is_constant(left) && (op == OP_EQUAL || op == OP_NOT_EQUAL)) {
    return build_binary(builder, op, right, left);
  }
  if (is_constant(left)) {
    return right->type == type && is_identity(op, left, false) ? right : NULL;
  }
  if (op == OP_NOT_EQUAL && left->type->scalar == TYPE_BOOL &&
      is_splat_of(right, 1)) {
    return build_unary(builder, OP_NOT, left);
  }
  if (!is_constant(right)) {
    return NULL;
  }
  if (left->type == type && is_identity(op, right, true)) {
    return left;
  }
  // Booleans that went through an integer, as they do in HLSL.
  bool was_bool = left->kind == NODE_CONVERT && left->operands[0]->type == type;
  if ((op == OP_EQUAL || op == OP_NOT_EQUAL) && is_splat_of(right, 0) &&
      (was_bool || left->type == type)) {
    Node *value = was_bool ? left->operands[0] : left;
    return op == OP_EQUAL ? build_unary(builder, OP_NOT, value) : value;
  }
  return mend_right_operand(builder, op, left, right);
}

static Node *transposed(const Node *node) {
  return node->kind == NODE_BUILTIN && node->op == BUILTIN_TRANSPOSE
             ? node->operands[0]
             : NULL;
}

// The same dot products either way round. HLSL's matrices arrive like this.
static Node *fold_transposed_product(Builder *builder, Node *left,
                                     Node *right) {
  if (transposed(right) && left->type->kind == TYPE_VECTOR) {
    return build_binary(builder, OP_MULTIPLY, transposed(right), left);
  }
  if (transposed(left) && right->type->kind == TYPE_VECTOR) {
    return build_binary(builder, OP_MULTIPLY, right, transposed(left));
  }
  if (transposed(left) && transposed(right)) {
    Node *product =
        build_binary(builder, OP_MULTIPLY, transposed(right), transposed(left));
    return build_builtin(builder, BUILTIN_TRANSPOSE, NODES(product));
  }
  return NULL;
}

Node *fold_binary(Builder *builder, Operator op, const Type *type, Node *left,
                  Node *right) {
  if (is_constant(left) && is_constant(right)) {
    return evaluate_binary(builder->module, op, type, left, right);
  }
  if (op <= OP_REMAINDER && left->type == right->type &&
      type->kind == TYPE_VECTOR) {
    Node *scalar = splatted_scalar(builder->module, right);
    if (scalar) {
      return build_binary(builder, op, left, scalar);
    }
    scalar = splatted_scalar(builder->module, left);
    if (scalar) {
      return build_binary(builder, op, scalar, right);
    }
  }
  if (!is_float(left->type)) {
    return fold_integer_binary(builder, op, type, left, right);
  }
  if (op == OP_ADD && type->kind == TYPE_F32) {
    return fold_dot_product(builder, left, right);
  }
  return op == OP_MULTIPLY ? fold_transposed_product(builder, left, right)
                           : NULL;
}

Node *fold_unary(Builder *builder, Operator op, Node *operand) {
  if (is_constant(operand)) {
    uint32_t lanes[4] = {0};
    for (uint32_t i = 0; i < operand->type->count; i++) {
      uint32_t bits = constant_lane(operand, i);
      const uint32_t results[] = {
          is_float(operand->type) ? bits ^ 0x80000000 : 0 - bits, !bits, ~bits};
      lanes[i] = results[op - OP_NEGATE];
    }
    return constant_of_lanes(builder->module, operand->type, lanes);
  }
  if (operand->kind == NODE_UNARY && operand->op == op) {
    return operand->operands[0];
  }
  // With a NaN, a negated comparison is not the opposite one.
  if (op == OP_NOT && operand->kind == NODE_BINARY &&
      is_comparison(operand->op) && !is_float(operand->operands[0]->type)) {
    return build_binary(builder, operand->op ^ 1, operand->operands[0],
                        operand->operands[1]);
  }
  return NULL;
}

static bool convert_lane(TypeKind from, TypeKind to, uint32_t bits,
                         uint32_t *result) {
  if (from >= TYPE_F32 && !is_finite(bits)) {
    return false;
  }
  double value = from >= TYPE_F32 ? (double)float_from_bits(bits)
                                  : (double)integer_value(from, bits);
  if (to == TYPE_BOOL) {
    *result = value != 0;
  } else if (to >= TYPE_F32) {
    *result = float_bits(to == TYPE_F16 ? half_to_float(half_from_double(value))
                                        : (float)value);
  } else {
    double lowest = to == TYPE_I32 ? -0x1p31 : 0;
    if (from >= TYPE_F32 && (value < lowest || value >= lowest + 0x1p32)) {
      return false;
    }
    *result = (uint32_t)(int64_t)value;
  }
  return true;
}

// Such a number is the same with either signedness.
static bool is_texture_size(const Node *value) {
  value = value->kind == NODE_EXTRACT || value->kind == NODE_SWIZZLE
              ? value->operands[0]
              : value;
  return value->kind == NODE_BUILTIN &&
         (value->op == BUILTIN_TEXTURE_DIMENSIONS ||
          (value->op >= BUILTIN_TEXTURE_NUM_LAYERS &&
           value->op <= BUILTIN_TEXTURE_NUM_SAMPLES));
}

Node *fold_convert(Builder *builder, const Type *type, Node *value) {
  if (value->type == type) {
    return value;
  }
  if (is_constant(value)) {
    uint32_t lanes[4] = {0};
    for (uint32_t i = 0; i < type->count; i++) {
      if (!convert_lane(value->type->scalar, type->scalar,
                        constant_lane(value, i), &lanes[i])) {
        return NULL;
      }
    }
    return constant_of_lanes(builder->module, type, lanes);
  }
  if (value->kind == NODE_CONVERT && is_integer(value->type) &&
      !is_float(value->operands[0]->type) &&
      (is_integer(type) || is_texture_size(value->operands[0]))) {
    return build_convert(builder, type->scalar, value->operands[0]);
  }
  return NULL;
}

Node *fold_bitcast(Builder *builder, const Type *type, Node *value) {
  if (is_constant(value)) {
    uint32_t lanes[4] = {0};
    for (uint32_t i = 0; i < type->count; i++) {
      lanes[i] = constant_lane(value, i);
    }
    return constant_of_lanes(builder->module, type, lanes);
  }
  bool only_signedness = value->kind == NODE_CONVERT &&
                         is_integer(value->type) &&
                         is_integer(value->operands[0]->type);
  return value->kind == NODE_BITCAST || only_signedness
             ? build_bitcast(builder, type->scalar, value->operands[0])
             : NULL;
}

static Node *fold_select(Builder *builder, Node *if_false, Node *if_true,
                         Node *condition) {
  const Type *type = if_true->type;
  if (if_true == if_false || is_splat_of(condition, 1)) {
    return if_true;
  }
  if (is_splat_of(condition, 0)) {
    return if_false;
  }
  if (condition->type->count == type->count && is_splat_of(if_false, 0) &&
      is_splat_of(if_true, is_float(type) ? float_bits(1) : 1)) {
    return build_convert(builder, type->scalar, condition);
  }
  if (condition->kind == NODE_UNARY) {
    return build_builtin(builder, BUILTIN_SELECT,
                         NODES(if_true, if_false, condition->operands[0]));
  }
  Node *scalar = splatted_scalar(builder->module, condition);
  return scalar ? build_builtin(builder, BUILTIN_SELECT,
                                NODES(if_false, if_true, scalar))
                : NULL;
}

// Whether no compiler can know the arithmetic that a value came from.
static bool is_opaque(const Node *value) {
  for (uint32_t i = 0;
       i < 16 && (value->kind == NODE_EXTRACT || value->kind == NODE_SWIZZLE ||
                  value->kind == NODE_LET);
       i++) {
    value = value->operands[0];
  }
  switch (value->kind) {
  case NODE_CONSTANT:
    return true;
  case NODE_NAME:
    return value->variable->space == SPACE_OVERRIDE || value->variable->varying;
  case NODE_LOAD: {
    Space space = root_of(value->operands[0])->space;
    return space == SPACE_UNIFORM || space == SPACE_IMMEDIATE ||
           space == SPACE_INPUT;
  }
  case NODE_CONSTRUCT: {
    bool all =
        value->type->kind == TYPE_VECTOR || value->type->kind == TYPE_MATRIX;
    for (uint32_t i = 0; all && i < value->count; i++) {
      const Node *part = value->operands[i];
      all =
          is_constant(part) || (part->kind == NODE_BUILTIN && is_opaque(part));
    }
    return all;
  }
  default:
    return value->kind == NODE_BUILTIN &&
           (value->op == BUILTIN_OPAQUE || value->op == BUILTIN_OPAQUE_HALF);
  }
}

Node *fold_builtin(Builder *builder, Builtin builtin, Node *const *arguments) {
  switch (builtin) {
  case BUILTIN_SELECT:
    return fold_select(builder, arguments[0], arguments[1], arguments[2]);
  case BUILTIN_OPAQUE:
  case BUILTIN_OPAQUE_HALF:
    return is_opaque(arguments[0]) ? arguments[0] : NULL;
  case BUILTIN_TRANSPOSE:
    return transposed(arguments[0]);
  case BUILTIN_ALL:
  case BUILTIN_ANY:
    return is_scalar(arguments[0]->type) ? arguments[0] : NULL;
  case BUILTIN_MIX: {
    Node *scalar = splatted_scalar(builder->module, arguments[2]);
    return scalar ? build_builtin(builder, builtin,
                                  NODES(arguments[0], arguments[1], scalar))
                  : NULL;
  }
  default:
    return NULL;
  }
}
