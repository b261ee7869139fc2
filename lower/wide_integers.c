// 64-bit integers, one component at a time. Each is a vec2u, low word first.
#include "lower/numbers.h"

static Node *pair(Builder *builder, Node *low, Node *high) {
  return build_construct(builder, type_vector(TYPE_U32, 2), NODES(low, high));
}

static Node *wide_constant(Builder *builder, uint32_t low) {
  return pair(builder, constant_u32(builder->module, low),
              constant_u32(builder->module, 0));
}

// All ones if the word's top bit is set, else 0.
static Node *sign_word(Builder *builder, Node *word) {
  return build_convert(builder, TYPE_U32,
                       build_binary_with(builder, OP_SHIFT_RIGHT,
                                         build_convert(builder, TYPE_I32, word),
                                         31));
}

static Node *is_negative(Builder *builder, Node *x) {
  return build_binary_with(
      builder, OP_LESS,
      build_convert(builder, TYPE_I32, build_extract_at(builder, x, 1)), 0);
}

static Node *negate(Builder *builder, Node *x) {
  return build_builtin(builder, BUILTIN_SUBTRACT_64,
                       NODES(wide_constant(builder, 0), x));
}

static Node *negate_if(Builder *builder, Node *condition, Node *x) {
  return build_select(builder, condition, negate(builder, x), x);
}

static Node *magnitude(Builder *builder, Node *x) {
  return negate_if(builder, is_negative(builder, x), x);
}

static Node *less(Builder *builder, bool has_sign, Node *x, Node *y) {
  return build_builtin(builder,
                       has_sign ? BUILTIN_SIGNED_LESS_64 : BUILTIN_LESS_64,
                       NODES(x, y));
}

static Node *differs(Builder *builder, Node *x, Node *y) {
  return build_builtin(builder, BUILTIN_ANY,
                       NODES(build_binary(builder, OP_NOT_EQUAL, x, y)));
}

static Node *multiply(Builder *builder, Node *x, Node *y) {
  Node *lows[] = {build_extract_at(builder, x, 0),
                  build_extract_at(builder, y, 0)};
  Node *crossed = build_builtin(
      builder, BUILTIN_DOT,
      NODES(x, build_lanes(builder, 2, (Lane[]){{y, 1}, {y, 0}})));
  Node *high = build_binary(
      builder, OP_ADD, build_builtin(builder, BUILTIN_MULTIPLY_HIGH, 2, lows),
      crossed);
  return pair(builder, build_binary(builder, OP_MULTIPLY, lows[0], lows[1]),
              high);
}

static Node *divide_unsigned(Builder *builder, bool is_quotient, Node *x,
                             Node *y) {
  return build_slice(builder,
                     build_builtin(builder, BUILTIN_DIVIDE_64, NODES(x, y)),
                     is_quotient ? 0 : 2, 2);
}

static Node *signs_differ(Builder *builder, Node *x, Node *y) {
  return is_negative(builder, build_binary(builder, OP_XOR, x, y));
}

static Node *divide_signed(Builder *builder, bool is_quotient, Node *x,
                           Node *y) {
  Node *dividend = magnitude(builder, x);
  Node *result =
      divide_unsigned(builder, is_quotient, dividend, magnitude(builder, y));
  return negate_if(builder,
                   is_quotient ? signs_differ(builder, x, y)
                               : is_negative(builder, x),
                   result);
}

static Node *signed_mod(Builder *builder, Node *x, Node *y) {
  Node *rest = divide_signed(builder, false, x, y),
       *is_opposite = signs_differ(builder, x, y);
  Node *adjusts =
      build_binary(builder, OP_LOGICAL_AND, is_opposite,
                   differs(builder, rest, wide_constant(builder, 0)));
  return build_select(builder, adjusts,
                      build_builtin(builder, BUILTIN_ADD_64, NODES(rest, y)),
                      rest);
}

static Node *shift_left(Builder *builder, Node *x, Node *count) {
  return build_builtin(builder, BUILTIN_SHIFT_LEFT_64, NODES(x, count));
}

static Node *shift_right(Builder *builder, bool has_sign, Node *x,
                         Node *count) {
  Node *fill = has_sign ? sign_word(builder, build_extract_at(builder, x, 1))
                        : constant_u32(builder->module, 0);
  return build_builtin(builder, BUILTIN_SHIFT_RIGHT_64, NODES(x, count, fill));
}

static Node *binary(Builder *builder, Operator op, bool has_sign, Node *x,
                    Node *y) {
  switch (op) {
  case OP_ADD:
  case OP_SUBTRACT:
    return build_builtin(builder,
                         op == OP_ADD ? BUILTIN_ADD_64 : BUILTIN_SUBTRACT_64,
                         NODES(x, y));
  case OP_MULTIPLY:
    return multiply(builder, x, y);
  case OP_DIVIDE:
  case OP_REMAINDER:
    return (has_sign ? divide_signed : divide_unsigned)(builder,
                                                        op == OP_DIVIDE, x, y);
  case OP_SHIFT_LEFT:
    return shift_left(builder, x, y);
  case OP_SHIFT_RIGHT:
    return shift_right(builder, has_sign, x, y);
  case OP_EQUAL:
    return build_builtin(builder, BUILTIN_ALL,
                         NODES(build_binary(builder, OP_EQUAL, x, y)));
  case OP_NOT_EQUAL:
    return differs(builder, x, y);
  case OP_LESS:
    return less(builder, has_sign, x, y);
  case OP_GREATER:
    return less(builder, has_sign, y, x);
  case OP_LESS_EQUAL:
  case OP_GREATER_EQUAL:
    return build_unary(builder, OP_NOT,
                       binary(builder, operators[op].opposite, has_sign, x, y));
  default:
    return build_binary(builder, op, x, y);
  }
}

static Node *from_float(Builder *builder, bool has_sign, Node *x) {
  x = build_convert(builder, TYPE_F32, x);
  Node *result =
      build_builtin(builder, BUILTIN_FLOAT_TO_64,
                    NODES(build_builtin(builder, BUILTIN_ABS, NODES(x))));
  return has_sign ? negate_if(builder,
                              build_binary_with(builder, OP_LESS, x, 0), result)
                  : result;
}

static Node *to_float(Builder *builder, bool has_sign, Node *x) {
  Node *result = build_builtin(builder, BUILTIN_FLOAT_FROM_64,
                               NODES(has_sign ? magnitude(builder, x) : x));
  if (!has_sign) {
    return result;
  }
  Node *negative = is_negative(builder, x);
  return build_select(builder, negative,
                      build_unary(builder, OP_NEGATE, result), result);
}

static Node *convert(Builder *builder, const Type *from, const Type *to,
                     Node *x) {
  if (is_float(from)) {
    return from_float(builder, is_signed(to), x);
  }
  if (is_float(to)) {
    return build_convert(builder, scalar_value_type(scalar_of(to))->scalar,
                         to_float(builder, is_signed(from), x));
  }
  if (!is_wide_integer(from)) {
    Node *low = build_convert(builder, TYPE_U32, x);
    return pair(builder, low,
                is_signed(from) ? sign_word(builder, low)
                                : constant_u32(builder->module, 0));
  }
  if (to->scalar == TYPE_BOOL) {
    return differs(builder, x, wide_constant(builder, 0));
  }
  return is_wide_integer(to)
             ? x
             : build_narrow(builder, build_extract_at(builder, x, 0),
                            scalar_of(to));
}

static Node *unused_bits(Builder *builder, Node *count) {
  return build_binary(builder, OP_SUBTRACT, constant_u32(builder->module, 64),
                      count);
}

static Node *insert_bits(Builder *builder, Node *const *parts) {
  Node *x = parts[0], *offset = parts[2], *count = parts[3];
  Node *ones = shift_right(builder, false,
                           constant_splat(builder->module, x->type, UINT32_MAX),
                           unused_bits(builder, count));
  Node *mask = shift_left(builder, ones, offset),
       *field = shift_left(builder, parts[1], offset);
  Node *result =
      build_binary(builder, OP_XOR, x,
                   build_binary(builder, OP_AND,
                                build_binary(builder, OP_XOR, x, field), mask));
  return build_select(builder, build_binary_with(builder, OP_EQUAL, count, 0),
                      x, result);
}

static Node *extract_bits(Builder *builder, bool has_sign, Node *const *parts) {
  Node *count = parts[2], *unused = unused_bits(builder, count);
  Node *raised = shift_left(
      builder, parts[0], build_binary(builder, OP_SUBTRACT, unused, parts[1]));
  Node *result = shift_right(builder, has_sign, raised, unused);
  return build_select(builder, build_binary_with(builder, OP_EQUAL, count, 0),
                      wide_constant(builder, 0), result);
}

static Node *bound(Builder *builder, bool has_sign, bool is_upper, Node *x,
                   Node *limit) {
  return build_select(
      builder,
      less(builder, has_sign, is_upper ? limit : x, is_upper ? x : limit),
      limit, x);
}

static Node *sign_of(Builder *builder, Node *x) {
  Node *high = sign_word(builder, build_extract_at(builder, x, 1));
  Node *nonzero = build_convert(builder, TYPE_U32,
                                differs(builder, x, wide_constant(builder, 0)));
  return pair(builder, build_binary(builder, OP_OR, high, nonzero), high);
}

static Node *count_bits(Builder *builder, Node *x) {
  Node *counts = build_builtin(builder, BUILTIN_COUNT_ONE_BITS, NODES(x));
  Node *count = build_builtin(
      builder, BUILTIN_DOT,
      NODES(counts, constant_splat(builder->module, counts->type, 1)));
  return pair(builder, count, constant_u32(builder->module, 0));
}

static Node *add(Builder *builder, Node *x, Node *y) {
  return build_builtin(builder, BUILTIN_ADD_64, NODES(x, y));
}

static Node *word_of(Builder *builder, Node *x, uint32_t index) {
  return pair(builder, build_extract_at(builder, x, index),
              constant_u32(builder->module, 0));
}

static Node *product_of_words(Builder *builder, Node *x, uint32_t i, Node *y,
                              uint32_t j) {
  Node *words[] = {build_extract_at(builder, x, i),
                   build_extract_at(builder, y, j)};
  Node *low = build_binary(builder, OP_MULTIPLY, words[0], words[1]);
  return pair(builder, low,
              build_builtin(builder, BUILTIN_MULTIPLY_HIGH, 2, words));
}

static Node *upper_product(Builder *builder, bool has_sign, Node *x, Node *y) {
  Node *lowest = word_of(builder, product_of_words(builder, x, 0, y, 0), 1);
  Node *first = add(builder, product_of_words(builder, x, 1, y, 0), lowest);
  Node *carried = word_of(builder, first, 0),
       *second = add(builder, product_of_words(builder, x, 0, y, 1), carried);
  Node *high = product_of_words(builder, x, 1, y, 1);
  high = add(builder, high, word_of(builder, first, 1));
  high = add(builder, high, word_of(builder, second, 1));
  for (uint32_t i = 0; has_sign && i < 2; i++) {
    Node *excess = build_select(builder, is_negative(builder, i ? y : x),
                                i ? x : y, wide_constant(builder, 0));
    high = build_builtin(builder, BUILTIN_SUBTRACT_64, NODES(high, excess));
  }
  return high;
}

static Node *add_saturating(Builder *builder, bool has_sign, Node *x, Node *y) {
  Node *sum = add(builder, x, y),
       *limit = constant_splat(builder->module, x->type, UINT32_MAX);
  if (!has_sign) {
    return build_select(builder, less(builder, false, sum, x), limit, sum);
  }
  Node *from_x = build_binary(builder, OP_XOR, sum, x),
       *from_y = build_binary(builder, OP_XOR, sum, y);
  Node *overflows =
      is_negative(builder, build_binary(builder, OP_AND, from_x, from_y));
  limit = build_insert_at(builder, limit, 1,
                          constant_u32(builder->module, INT32_MAX));
  limit = build_select(builder, is_negative(builder, x),
                       build_unary(builder, OP_COMPLEMENT, limit), limit);
  return build_select(builder, overflows, limit, sum);
}

static Node *dot_product(Builder *builder, Node *const *vectors) {
  Node *sum = NULL;
  for (uint32_t i = 0; i < vectors[0]->type->count; i++) {
    Node *x = build_extract_at(builder, vectors[0], i),
         *y = build_extract_at(builder, vectors[1], i),
         *term = multiply(builder, x, y);
    sum = sum ? add(builder, sum, term) : term;
  }
  return sum;
}

static Node *call(Builder *builder, const Node *node, Node *const *parts) {
  bool has_sign = is_signed(node->type);
  switch (node->op) {
  case BUILTIN_ABS:
    return magnitude(builder, parts[0]);
  case BUILTIN_SIGN:
    return sign_of(builder, parts[0]);
  case BUILTIN_MIN:
  case BUILTIN_MAX:
    return bound(builder, has_sign, node->op == BUILTIN_MIN, parts[0],
                 parts[1]);
  case BUILTIN_CLAMP:
    return bound(builder, has_sign, true,
                 bound(builder, has_sign, false, parts[0], parts[1]), parts[2]);
  case BUILTIN_UPPER_PRODUCT:
    return upper_product(builder, has_sign, parts[0], parts[1]);
  case BUILTIN_ADD_SATURATING:
    return add_saturating(builder, has_sign, parts[0], parts[1]);
  case BUILTIN_SIGNED_MOD:
    return signed_mod(builder, parts[0], parts[1]);
  case BUILTIN_COUNT_ONE_BITS:
    return count_bits(builder, parts[0]);
  case BUILTIN_REVERSE_BITS:
    return build_builtin(
        builder, node->op,
        NODES(build_swizzle(builder, parts[0], 2, (uint32_t[]){1, 0})));
  case BUILTIN_INSERT_BITS:
    return insert_bits(builder, parts);
  case BUILTIN_EXTRACT_BITS:
    return extract_bits(builder, has_sign, parts);
  default:
    if (!only_moves(node->op)) {
      fail(builder->module->context, FAIL_INVALID,
           "%s does not take 64-bit integers", builtins[node->op].name);
    }
    return build_builtin(builder, node->op, node->count, parts);
  }
}

static Node *lower_component(Builder *builder, const Node *node,
                             Node *const *parts) {
  const Type *first = node->operands[0]->type;
  switch (node->kind) {
  case NODE_UNARY:
    return node->op == OP_NEGATE ? negate(builder, parts[0])
                                 : build_unary(builder, node->op, parts[0]);
  case NODE_BINARY:
    return binary(builder, node->op, is_signed(first), parts[0], parts[1]);
  case NODE_CONVERT:
    return convert(builder, first, node->type, parts[0]);
  default:
    return call(builder, node, parts);
  }
}

Node *lower_wide(Builder *builder, const Node *node, const Type *type,
                 Node *const *operands) {
  if (is_call_of(node, BUILTIN_DOT)) {
    return dot_product(builder, operands);
  }
  Node *components[4] = {0};
  for (uint32_t i = 0; i < node->type->count; i++) {
    Node *parts[4] = {0};
    for (uint32_t j = 0; j < node->count; j++) {
      parts[j] = component_of(builder, node->operands[j]->type, operands[j], i);
    }
    components[i] = lower_component(builder, node, parts);
  }
  return join_components(builder, node->type, type, components);
}
