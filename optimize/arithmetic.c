// Peephole rules for operators, conversions and builtins.
#include "optimize/peephole.h"
#include "util/half.h"

static Node *binary(Builder *builder, Operator op, Node *left, Node *right) {
  return refine(builder, build_binary(builder, op, left, right));
}

static Node *call(Builder *builder, Builtin builtin, uint32_t count,
                  Node *const *arguments) {
  return refine(builder, build_builtin(builder, builtin, count, arguments));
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

static Node *transposed(const Node *node) {
  return node->kind == NODE_BUILTIN && node->op == BUILTIN_TRANSPOSE
             ? node->operands[0]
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
    return is_call_of(value, BUILTIN_OPAQUE) ||
           is_call_of(value, BUILTIN_OPAQUE_HALF);
  }
}

// `left op right` with a constant on the right, where `left` has one too. These
// come from the masks and offsets of narrow numbers.
static Node *join_constants(Builder *builder, Operator op, Node *left,
                            Node *right) {
  if (left->kind != NODE_BINARY || !is_integer(left->type) ||
      !is_constant(left->operands[1])) {
    return NULL;
  }
  Node *inner = left->operands[1];
  if (op == left->op &&
      (op == OP_AND || (op == OP_ADD && left->type->kind == TYPE_U32))) {
    return binary(builder, op, left->operands[0],
                  build_binary(builder, op, inner, right));
  }
  bool keeps_all = op == OP_AND && left->op == OP_SHIFT_RIGHT &&
                   left->type->kind == TYPE_U32 && inner->bits < 32 &&
                   !(UINT32_MAX >> inner->bits & ~right->bits);
  return keeps_all ? left : NULL;
}

// `(x << 24 >> 24) & 0xff`, perhaps with a change of signedness before the
// mask.
static Node *skip_extension(Builder *builder, const Node *value, Node *mask) {
  const Node *down = value->kind == NODE_CONVERT ? value->operands[0] : value;
  if (down->kind != NODE_BINARY || down->op != OP_SHIFT_RIGHT) {
    return NULL;
  }
  const Node *up = down->operands[0], *count = down->operands[1];
  if (up->kind != NODE_BINARY || up->op != OP_SHIFT_LEFT ||
      !is_constant(count) || !is_splat_of(up->operands[1], count->bits) ||
      count->bits >= 32 || mask->bits & ~(UINT32_MAX >> count->bits)) {
    return NULL;
  }
  Node *plain = build_convert(builder, value->type->scalar, up->operands[0]);
  return binary(builder, OP_AND, refine(builder, plain), mask);
}

static Node *rewrite_integer_binary(Builder *builder, const Node *node) {
  Operator op = node->op;
  Node *left = node->operands[0], *right = node->operands[1];
  if (is_constant(left) && is_in_class(op, CLASS_EQUALITY)) {
    return binary(builder, op, right, left);
  }
  if (is_constant(left)) {
    return right->type == node->type && is_identity(op, left, false) ? right
                                                                     : NULL;
  }
  if (!is_constant(right)) {
    return NULL;
  }
  if (op == OP_NOT_EQUAL && left->type->scalar == TYPE_BOOL &&
      is_splat_of(right, 1)) {
    return build_opposite(builder, left);
  }
  if (left->type == node->type && is_identity(op, right, true)) {
    return left;
  }
  Node *joined =
      is_scalar(node->type) ? join_constants(builder, op, left, right) : NULL;
  if (!joined && op == OP_AND && is_scalar(node->type) &&
      is_integer(node->type)) {
    joined = skip_extension(builder, left, right);
  }
  if (joined) {
    return joined;
  }
  // Booleans that went through an integer, as they do in HLSL.
  bool was_bool =
      left->kind == NODE_CONVERT && left->operands[0]->type == node->type;
  if (is_in_class(op, CLASS_EQUALITY) && is_splat_of(right, 0) &&
      (was_bool || left->type == node->type)) {
    Node *value = was_bool ? left->operands[0] : left;
    return op == OP_EQUAL ? build_opposite(builder, value) : value;
  }
  return NULL;
}

// The same dot products either way round. HLSL's matrices arrive like this.
static Node *rewrite_transposed_product(Builder *builder, Node *left,
                                        Node *right) {
  if (transposed(right) && left->type->kind == TYPE_VECTOR) {
    return binary(builder, OP_MULTIPLY, transposed(right), left);
  }
  if (transposed(left) && right->type->kind == TYPE_VECTOR) {
    return binary(builder, OP_MULTIPLY, right, transposed(left));
  }
  if (transposed(left) && transposed(right)) {
    Node *product =
        binary(builder, OP_MULTIPLY, transposed(right), transposed(left));
    return call(builder, BUILTIN_TRANSPOSE, NODES(product));
  }
  return NULL;
}

static bool has_positive_opposite(const Node *node) {
  return is_constant(node) && !node->name && !node->is_non_finite &&
         (node->type->kind == TYPE_I32 || node->type->kind == TYPE_F32) &&
         node->bits > 0x80000000;
}

Node *rewrite_binary(Builder *builder, const Node *node) {
  Operator op = node->op;
  Node *left = node->operands[0], *right = node->operands[1];
  if (is_constant(left) && is_constant(right)) {
    return NULL;
  }
  if (left->type == right->type && node->type->kind == TYPE_VECTOR &&
      is_in_class(op, CLASS_ARITHMETIC)) {
    Node *scalar = splatted_scalar(builder->module, right);
    if (scalar) {
      return binary(builder, op, left, scalar);
    }
    scalar = splatted_scalar(builder->module, left);
    if (scalar) {
      return binary(builder, op, scalar, right);
    }
  }
  if (op == OP_ADD && has_positive_opposite(right)) {
    return binary(builder, OP_SUBTRACT, left,
                  build_unary(builder, OP_NEGATE, right));
  }
  if (!is_float(left->type)) {
    return rewrite_integer_binary(builder, node);
  }
  if (op == OP_ADD && node->type->kind == TYPE_F32) {
    return find_dot_product(builder, left, right);
  }
  if (op == OP_ADD && node->type->kind == TYPE_VECTOR &&
      node->type->scalar == TYPE_F32) {
    return find_matrix_product(builder, node);
  }
  // `v * (1 / length(v))` is not made `normalize`, which rounds differently.
  // Shaders that seed a hash with the result would draw other pixels.
  return op == OP_MULTIPLY ? rewrite_transposed_product(builder, left, right)
                           : NULL;
}

Node *rewrite_unary(Builder *builder, const Node *node) {
  Node *operand = node->operands[0];
  if (operand->kind == NODE_UNARY && operand->op == node->op) {
    return operand->operands[0];
  }
  return node->op == OP_NOT && has_opposite(operand)
             ? build_opposite(builder, operand)
             : NULL;
}

// Such a number is the same with either signedness.
static bool is_texture_size(const Node *value) {
  value = value->kind == NODE_EXTRACT || value->kind == NODE_SWIZZLE
              ? value->operands[0]
              : value;
  return value->kind == NODE_BUILTIN && is_texture_query(value->op);
}

Node *rewrite_convert(Builder *builder, const Node *node) {
  const Node *value = node->operands[0];
  if (value->kind == NODE_CONVERT && is_integer(value->type) &&
      !is_float(value->operands[0]->type) &&
      (is_integer(node->type) || is_texture_size(value->operands[0]))) {
    return refine(builder, build_convert(builder, node->type->scalar,
                                         value->operands[0]));
  }
  return NULL;
}

Node *rewrite_bitcast(Builder *builder, const Node *node) {
  const Node *value = node->operands[0];
  bool only_signedness = value->kind == NODE_CONVERT &&
                         is_integer(value->type) &&
                         is_integer(value->operands[0]->type);
  return value->kind == NODE_BITCAST || only_signedness
             ? refine(builder, build_bitcast(builder, node->type->scalar,
                                             value->operands[0]))
             : NULL;
}

static Node *rewrite_select(Builder *builder, Node *if_false, Node *if_true,
                            Node *condition) {
  const Type *type = if_true->type;
  if (if_true == if_false) {
    return if_true;
  }
  if (condition->type->count == type->count && is_splat_of(if_false, 0) &&
      is_splat_of(if_true, is_float(type) ? float_bits(1) : 1)) {
    return refine(builder, build_convert(builder, type->scalar, condition));
  }
  if (type->kind == TYPE_BOOL && is_splat_of(if_false, 1) &&
      is_splat_of(if_true, 0)) {
    return build_opposite(builder, condition);
  }
  if (type->kind == TYPE_BOOL &&
      (if_false == condition || is_splat_of(if_false, 0))) {
    return binary(builder, OP_LOGICAL_AND, condition, if_true);
  }
  if (type->kind == TYPE_BOOL &&
      (if_true == condition || is_splat_of(if_true, 1))) {
    return binary(builder, OP_LOGICAL_OR, condition, if_false);
  }
  if (condition->kind == NODE_UNARY) {
    return call(builder, BUILTIN_SELECT,
                NODES(if_true, if_false, condition->operands[0]));
  }
  Node *scalar = splatted_scalar(builder->module, condition);
  return scalar
             ? call(builder, BUILTIN_SELECT, NODES(if_false, if_true, scalar))
             : NULL;
}

Node *rewrite_builtin(Builder *builder, const Node *node) {
  Node *const *arguments = node->operands;
  switch (node->op) {
  case BUILTIN_SELECT:
    return rewrite_select(builder, arguments[0], arguments[1], arguments[2]);
  case BUILTIN_OPAQUE:
  case BUILTIN_OPAQUE_HALF:
    return is_opaque(arguments[0]) ? arguments[0] : NULL;
  case BUILTIN_SQRT:
    return find_length(builder, arguments[0]);
  case BUILTIN_HALF_BITS: // it rounds by itself
    return is_call_of(arguments[0], BUILTIN_ROUND_TO_HALF)
               ? build_builtin(builder, BUILTIN_HALF_BITS,
                               NODES(arguments[0]->operands[0]))
               : NULL;
  case BUILTIN_TRANSPOSE:
    return transposed(arguments[0]);
  case BUILTIN_MIX: {
    Node *scalar = splatted_scalar(builder->module, arguments[2]);
    return scalar ? build_builtin(builder, BUILTIN_MIX,
                                  NODES(arguments[0], arguments[1], scalar))
                  : NULL;
  }
  default:
    return NULL;
  }
}
