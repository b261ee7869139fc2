// Precise operations, and rounding modes for halves.
//
// WGSL may fuse and reassociate anything, but not across integer operations, so
// a precise operation takes its operands and gives its result through those.
#include "lower/lower.h"
#include "util/half.h"

// Scales each float so that a half's last bit is worth 1, and rounds that.
static Node *round_to_half(Builder *builder, Node *value, Rounding rounding) {
  Builtin rounder = rounding == ROUND_TO_EVEN ? BUILTIN_ROUND : BUILTIN_TRUNC;
  value = build_convert(builder, TYPE_F32, value);
  Node *exponent = build_builtin(builder, BUILTIN_HALF_EXPONENT, NODES(value));
  Node *scaled =
      build_builtin(builder, BUILTIN_LDEXP,
                    NODES(value, build_unary(builder, OP_NEGATE, exponent)));
  Node *rounded = build_builtin(
      builder, BUILTIN_LDEXP,
      NODES(build_builtin(builder, rounder, NODES(scaled)), exponent));
  // A finite number does not round toward zero to an infinity.
  if (rounding == ROUND_TO_ZERO) {
    Node *largest =
        constant_number(builder->module, value->type, (int32_t)HALF_MAX);
    rounded = build_builtin(
        builder, BUILTIN_CLAMP,
        NODES(rounded, build_unary(builder, OP_NEGATE, largest), largest));
  }
  Node *is_finite = build_binary_with(builder, OP_LESS, exponent, 118);
  return build_convert(builder, TYPE_F16,
                       build_select(builder, is_finite, rounded, value));
}

static Node *opaque(Builder *builder, Node *value) {
  const Type *type = value->type;
  if (!is_float(type) || is_constant(value)) {
    return value;
  }
  if (type->kind == TYPE_F16 || type->element == type_scalar(TYPE_F32) ||
      type->kind == TYPE_F32) {
    return build_builtin(
        builder, type->kind == TYPE_F16 ? BUILTIN_OPAQUE_HALF : BUILTIN_OPAQUE,
        NODES(value));
  }
  Node *parts[4];
  for (uint32_t i = 0; i < type->count; i++) {
    parts[i] = opaque(builder, build_extract_at(builder, value, i));
  }
  return build_construct(builder, type, type->count, parts);
}

static Node *precisely(Builder *builder, Operator op, Node *left, Node *right) {
  return opaque(builder, build_binary(builder, op, left, right));
}

// The sum of terms[i] * weights[i], in that order. The operands are opaque.
static Node *weighted_sum(Builder *builder, Node *terms, Node *weights) {
  Node *sum = NULL;
  for (uint32_t i = 0; i < terms->type->count; i++) {
    Node *term = build_extract_at(builder, terms, i);
    term = precisely(builder, OP_MULTIPLY, term,
                     build_extract_at(builder, weights, i));
    sum = sum ? precisely(builder, OP_ADD, sum, term) : term;
  }
  return sum;
}

static Node *precise_product(Builder *builder, const Type *type, Node *left,
                             Node *right) {
  if (right->type->kind == TYPE_VECTOR) {
    return weighted_sum(builder, left, right);
  }
  Node *parts[4];
  for (uint32_t i = 0; i < right->type->count; i++) {
    parts[i] = weighted_sum(builder, left, build_extract_at(builder, right, i));
  }
  return build_construct(builder, type, right->type->count, parts);
}

static Node *precise_remainder(Builder *builder, Builtin rounder, Node *left,
                               Node *right) {
  Node *whole = build_builtin(
      builder, rounder, NODES(precisely(builder, OP_DIVIDE, left, right)));
  return precisely(builder, OP_SUBTRACT, left,
                   precisely(builder, OP_MULTIPLY, right, whole));
}

// A half is rounded from a float whose last bit tells whether anything was
// lost.
static Node *fuse(Builder *builder, Node *const *operands, Rounding rounding) {
  const Type *type = operands[0]->type;
  Lane lanes[4] = {{operands[0], 0}};
  for (uint32_t i = 0; i < type->count; i++) {
    Node *arguments[4] = {
        [3] = constant_bool(builder->module, type->scalar == TYPE_F16)};
    for (uint32_t j = 0; j < 3; j++) {
      arguments[j] = build_convert(builder, TYPE_F32,
                                   build_component(builder, operands[j], i));
    }
    lanes[i].source =
        build_builtin(builder, BUILTIN_FUSED_SCALAR, 4, arguments);
  }
  Node *result = build_lanes(builder, type->count, lanes);
  return type->scalar == TYPE_F16
             ? round_to_half(builder, result,
                             rounding ? rounding : ROUND_TO_EVEN)
             : result;
}

static Node *rebuild(Builder *builder, const Node *node,
                     Node *const *operands) {
  switch (node->strict.kind) {
  case NODE_BINARY:
    return build_binary(builder, node->op, operands[0], operands[1]);
  case NODE_CONVERT:
    return build_convert(builder, node->type->scalar, operands[0]);
  default:
    return build_builtin(builder, node->op, node->count, operands);
  }
}

static Node *lower_precise(Builder *builder, const Node *node) {
  bool is_binary = node->strict.kind == NODE_BINARY;
  Builtin builtin = node->strict.kind == NODE_BUILTIN ? node->op : BUILTIN_NONE;
  if (!is_binary && builtin != BUILTIN_DOT && builtin != BUILTIN_FMA &&
      builtin != BUILTIN_FLOOR_MOD) {
    return opaque(builder, rebuild(builder, node, node->operands));
  }
  Node *operands[3] = {0};
  for (uint32_t i = 0; i < node->count; i++) {
    operands[i] = opaque(builder, node->operands[i]);
  }
  const Type *left = node->operands[0]->type, *right = node->operands[1]->type;
  if (builtin == BUILTIN_DOT ||
      (is_binary && node->op == OP_MULTIPLY && !is_scalar(left) &&
       !is_scalar(right) &&
       (left->kind == TYPE_MATRIX || right->kind == TYPE_MATRIX))) {
    return precise_product(builder, node->type, operands[0], operands[1]);
  }
  if (builtin == BUILTIN_FLOOR_MOD || (is_binary && node->op == OP_REMAINDER)) {
    return precise_remainder(builder, is_binary ? BUILTIN_TRUNC : BUILTIN_FLOOR,
                             operands[0], operands[1]);
  }
  return opaque(builder, rebuild(builder, node, operands));
}

// A product of halves is exact as a float. A sum is not, but then lies too far
// from a tie for the float's own rounding to matter. NULL for other operations.
static Node *lower_rounded(Builder *builder, const Node *node) {
  Rounding rounding = node->strict.rules.rounding;
  if (node->strict.kind == NODE_CONVERT) {
    return round_to_half(builder, node->operands[0], rounding);
  }
  if (node->strict.kind != NODE_BINARY || node->op == OP_REMAINDER ||
      node->operands[0]->type->kind == TYPE_MATRIX ||
      node->operands[1]->type->kind == TYPE_MATRIX ||
      (is_in_class(node->op, CLASS_SUM) && rounding != ROUND_TO_EVEN)) {
    return NULL;
  }
  Node *left = build_convert(builder, TYPE_F32, node->operands[0]);
  Node *right = build_convert(builder, TYPE_F32, node->operands[1]);
  return round_to_half(builder, build_binary(builder, node->op, left, right),
                       rounding);
}

static Node *lower_strict(Builder *builder, const Node *node) {
  if (node->strict.kind == NODE_BUILTIN && node->op == BUILTIN_FUSED) {
    return fuse(builder, node->operands, node->strict.rules.rounding);
  }
  if (node->strict.rules.rounding) {
    Node *rounded =
        node->type->scalar == TYPE_F16 ? lower_rounded(builder, node) : NULL;
    if (rounded) {
      return rounded;
    }
    require_rounding_freedom(builder->module);
  }
  return node->strict.rules.is_precise ? lower_precise(builder, node)
                                       : rebuild(builder, node, node->operands);
}

bool lower_strict_floats(Module *module) {
  EACH_FUNCTION(function, module) {
    EACH_NODE(node, function) {
      if (node->kind == NODE_STRICT) {
        Builder builder = builder_before(module, function, node);
        replace_node(node, lower_strict(&builder, node));
      } else if (is_call_of(node, BUILTIN_FUSED)) {
        Builder builder = builder_before(module, function, node);
        replace_node(node, fuse(&builder, node->operands, ROUND_ANY));
      }
    }
  }
  return true;
}
