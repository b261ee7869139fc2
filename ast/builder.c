#include "ast/builder.h"

#include "ast/fold.h"

HOT_INLINE Node *build_operation(Builder *builder, NodeKind kind, uint32_t op,
                                 const Type *type, uint32_t count,
                                 Node *const *operands) {
  Node *node = build_node(builder, kind, type, count, operands);
  node->op = (uint8_t)op;
  return node;
}

HOT_INLINE bool is_strict(const Builder *builder, const Type *type) {
  return (builder->floats.is_precise || builder->floats.rounding) &&
         is_float(type);
}

static Node *build_strict(Builder *builder, NodeKind kind, uint32_t op,
                          const Type *type, uint32_t count,
                          Node *const *operands) {
  Node *node = build_operation(builder, NODE_STRICT, op, type, count, operands);
  node->strict.kind = (uint8_t)kind;
  node->strict.rules = builder->floats;
  return node;
}

Node *build_copy(Builder *builder, const Node *original) {
  Node *copy =
      build_operation(builder, original->kind, original->op, original->type,
                      original->count, original->operands);
  copy->is_kept = original->is_kept;
  copy->is_divergent = original->is_divergent;
  copy->payload = original->payload;
  return copy;
}

void expect_type(Builder *builder, const Node *value, const Type *type) {
  if (value->type != type) {
    const char *found = type_description(value->type);
    fail(builder->module->context, FAIL_INVALID, "expected %s, found %s",
         type_description(type),
         found == type_description(type) ? "another" : found);
  }
}

static _Noreturn void fail_operand(Builder *builder, const char *operation,
                                   const Type *type) {
  fail(builder->module->context, FAIL_INVALID, "cannot %s %s", operation,
       type_description(type));
}

HOT_INLINE const Type *indexed_type(Builder *builder, const Type *type,
                                    const Node *index) {
  if (index->type->kind != TYPE_I32 && index->type->kind != TYPE_U32) {
    fail_operand(builder, "index with", index->type);
  }
  if (!(type->traits & TRAIT_INDEXED)) {
    fail_operand(builder, "index", type);
  }
  if (type->structure && (!is_constant(index) || index->bits >= type->count)) {
    fail(builder->module->context, FAIL_INVALID, "a struct has no such member");
  }
  return type_child(type, type->structure ? index->bits : 0);
}

Node *build_access(Builder *builder, Node *reference, Node *index) {
  const Type *type = indexed_type(builder, reference->type, index);

  return build_node(builder, NODE_ACCESS, type, NODES(reference, index));
}

Node *build_access_at(Builder *builder, Node *reference, uint32_t index) {
  return build_access(builder, reference, constant_u32(builder->module, index));
}

static void expect_value(Builder *builder, const Type *type) {
  if (!type->is_constructible) {
    fail(builder->module->context,
         is_runtime_sized(type) || !type->depth ? FAIL_INVALID : FAIL_LIMIT,
         "%s cannot be copied whole; a value holds no handle, and no array "
         "without a length or of more than %d elements",
         type_description(type), LIMIT_WGSL_CONSTRUCTED);
  }
}

Node *build_load(Builder *builder, Node *reference) {
  expect_value(builder, reference->type);
  return build_node(builder, NODE_LOAD, reference->type, NODES(reference));
}

Node *build_store(Builder *builder, Node *reference, Node *value) {
  expect_type(builder, value, reference->type);
  root_of(reference)->is_written = true;
  return build_node(builder, NODE_STORE, type_void(), NODES(reference, value));
}

Node *build_extract(Builder *builder, Node *value, Node *index) {
  const Type *type = indexed_type(builder, value->type, index);
  Node *folded = fold_extract(builder->module, value, index);
  return folded ? folded
                : build_node(builder, NODE_EXTRACT, type, NODES(value, index));
}

Node *build_extract_at(Builder *builder, Node *value, uint32_t index) {
  return build_extract(builder, value, constant_u32(builder->module, index));
}

Node *build_insert_at(Builder *builder, Node *value, uint32_t index,
                      Node *child) {
  enum { MOST_REBUILT = 16 };
  const Type *type = value->type;
  expect_type(
      builder, child,
      indexed_type(builder, type, constant_u32(builder->module, index)));
  if (type->kind == TYPE_VECTOR) {
    Lane lanes[4];
    for (uint32_t i = 0; i < type->count; i++) {
      lanes[i] = i == index ? (Lane){child, 0} : (Lane){value, i};
    }
    return build_lanes(builder, type->count, lanes);
  }
  if (type->count > MOST_REBUILT) {
    Node *copy = build_temporary(builder, value, "copy");
    build_store(builder, build_access_at(builder, copy, index), child);
    return build_load(builder, copy);
  }
  Node *children[MOST_REBUILT];
  for (uint32_t i = 0; i < type->count; i++) {
    children[i] = i == index ? child : build_extract_at(builder, value, i);
  }
  return build_construct(builder, type, type->count, children);
}

Node *build_construct(Builder *builder, const Type *type, uint32_t count,
                      Node *const *operands) {
  expect_value(builder, type);
  uint32_t children = 0;
  for (uint32_t i = 0; i < count && type->depth && children <= type->count;
       i++) {
    const Type *given = operands[i]->type;
    if (type->kind == TYPE_VECTOR && given->kind == TYPE_VECTOR &&
        given->scalar == type->scalar) {
      children += given->count;
    } else if (children++ < type->count) {
      expect_type(builder, operands[i], type_child(type, i));
    }
  }
  if (children != type->count) {
    fail(builder->module->context, FAIL_INVALID, "wrong number of parts for %s",
         type_description(type));
  }
  Node *folded = fold_construct(builder->module, type, count, operands);
  return folded ? folded
                : build_node(builder, NODE_CONSTRUCT, type, count, operands);
}

Node *build_splat(Builder *builder, Node *scalar, uint32_t count) {
  if (!is_scalar(scalar->type)) {
    fail_operand(builder, "fill a vector with", scalar->type);
  }
  const Type *type = type_vector(scalar->type->scalar, count);
  Node *folded = count == 1
                     ? scalar
                     : fold_construct(builder->module, type, NODES(scalar));
  return folded ? folded
                : build_node(builder, NODE_CONSTRUCT, type, NODES(scalar));
}

Node *build_component(Builder *builder, Node *source, uint32_t index) {
  return is_scalar(source->type) ? source
                                 : build_extract_at(builder, source, index);
}

// Neighbours from one vector are one part.
Node *build_lanes(Builder *builder, uint32_t count, const Lane *lanes) {
  Node *parts[4] = {0};
  uint32_t part_count = 0;
  for (uint32_t start = 0, end = 0; start < count; start = end) {
    Node *source = lanes[start].source;
    uint32_t indices[4] = {0};
    do {
      indices[end - start] = lanes[end].index;
      end++;
    } while (end < count && lanes[end].source == source &&
             source->type->kind == TYPE_VECTOR);
    parts[part_count++] = build_swizzle(builder, source, end - start, indices);
  }
  return part_count == 1
             ? parts[0]
             : build_construct(
                   builder, type_vector(lanes[0].source->type->scalar, count),
                   part_count, parts);
}

Node *build_swizzle(Builder *builder, Node *vector, uint32_t count,
                    const uint32_t *indices) {
  if (count == 1) {
    return build_component(builder, vector, indices[0]);
  }
  const Type *type = type_vector(vector->type->scalar, count);
  uint32_t lanes = 0;
  for (uint32_t i = 0; i < count; i++) {
    lanes |= indices[i] << i * 2;
  }
  Node *node = fold_swizzle(builder->module, type, vector, lanes);
  if (!node) {
    node = build_node(builder, NODE_SWIZZLE, type, NODES(vector));
    node->lanes = lanes;
  }
  return node;
}

Node *build_slice(Builder *builder, Node *vector, uint32_t first,
                  uint32_t count) {
  if (!is_scalar_or_vector(vector->type) ||
      first + count > vector->type->count) {
    fail(builder->module->context, FAIL_INVALID,
         "expected at least %u components, found %s", first + count,
         type_description(vector->type));
  }
  const uint32_t indices[] = {first, first + 1, first + 2, first + 3};
  return count == vector->type->count
             ? vector
             : build_swizzle(builder, vector, count, indices);
}

Node *build_unary(Builder *builder, Operator op, Node *operand) {
  if (!unary_result(op, operand->type)) {
    fail_operand(builder, op == OP_COMPLEMENT ? "complement" : "negate",
                 operand->type);
  }
  Node *folded = fold_unary(builder->module, op, operand);
  return folded ? folded
                : build_operation(builder, NODE_UNARY, op, operand->type,
                                  NODES(operand));
}

Node *build_binary(Builder *builder, Operator op, Node *left, Node *right) {
  const Type *type = binary_result(op, left->type, right->type);
  if (!type) {
    fail(builder->module->context, FAIL_INVALID,
         "operator %s does not take %s and %s", operators[op].spelling,
         type_description(left->type), type_description(right->type));
  }
  if (is_strict(builder, type)) {
    return build_strict(builder, NODE_BINARY, op, type, NODES(left, right));
  }
  Node *folded = is_constant(left)
                     ? fold_binary(builder->module, op, type, left, right)
                     : NULL;
  return folded ? folded
                : build_operation(builder, NODE_BINARY, op, type,
                                  NODES(left, right));
}

Node *build_binary_with(Builder *builder, Operator op, Node *left,
                        uint32_t right) {
  const Type *type = left->type;
  if (is_integer(type) && is_in_class(op, CLASS_SHIFT)) {
    type = type_vector(TYPE_U32, type->count);
  }
  return build_binary(builder, op, left,
                      constant_number(builder->module, type, (int32_t)right));
}

Node *build_opposite(Builder *builder, Node *condition) {
  if (condition->kind == NODE_UNARY && condition->op == OP_NOT) {
    return condition->operands[0];
  }
  if (has_opposite(condition)) {
    return build_binary(builder, operators[condition->op].opposite,
                        condition->operands[0], condition->operands[1]);
  }
  return build_unary(builder, OP_NOT, condition);
}

Node *build_convert(Builder *builder, TypeKind scalar, Node *value) {
  if (!is_scalar_or_vector(value->type) || scalar == TYPE_VOID) {
    fail_operand(builder, "convert", value->type);
  }
  const Type *type = type_vector(scalar, value->type->count);
  if (builder->floats.rounding && scalar == TYPE_F16 && value->type != type) {
    return build_strict(builder, NODE_CONVERT, 0, type, NODES(value));
  }
  Node *folded = fold_convert(builder->module, type, value);
  return folded ? folded
                : build_node(builder, NODE_CONVERT, type, NODES(value));
}

Node *build_bitcast_to(Builder *builder, const Type *type, Node *value) {
  const Type *from = value->type;
  if (!is_scalar_or_vector(from) || !is_scalar_or_vector(type) || !from->bits ||
      from->bits * from->count != type->bits * type->count) {
    fail(builder->module->context, FAIL_INVALID,
         "a bitcast needs scalars or vectors of the same size");
  }
  if (from->bits == type->bits && is_float(from) == is_float(type)) {
    return build_convert(builder, type->scalar, value);
  }
  Node *folded = fold_bitcast(builder->module, type, value);
  // naga has no bitcast between widths.
  builder->module->forms |= from->bits == type->bits ? 0 : FORM_NUMBERS;
  return folded ? folded
                : build_node(builder, NODE_BITCAST, type, NODES(value));
}

Node *build_bitcast(Builder *builder, TypeKind scalar, Node *value) {
  if (!is_scalar_or_vector(value->type)) {
    fail_operand(builder, "reinterpret", value->type);
  }
  return build_bitcast_to(builder, type_vector(scalar, value->type->count),
                          value);
}

Node *build_let(Builder *builder, Node *value, const char *name) {
  Node *node = build_node(builder, NODE_LET, value->type, NODES(value));
  node->name = name;
  return node;
}

Node *build_select(Builder *builder, Node *condition, Node *if_true,
                   Node *if_false) {
  if (is_scalar_or_vector(if_true->type)) {
    return build_builtin(builder, BUILTIN_SELECT,
                         NODES(if_false, if_true, condition));
  }
  Node *chosen = build_temporary(builder, if_false, "chosen");
  Builder then = build_then(builder, condition);
  build_store(&then, chosen, if_true);
  return build_load(builder, chosen);
}

Node *build_builtin(Builder *builder, Builtin builtin, uint32_t count,
                    Node *const *arguments) {
  const Type *types[8] = {0};
  for (uint32_t i = 0; i < count && i < COUNT_OF(types); i++) {
    types[i] = arguments[i]->type;
  }
  const Type *type =
      count <= COUNT_OF(types)
          ? builtin_result(&builder->module->types, builtin, types, count)
          : NULL;
  if (!type) {
    fail(builder->module->context, FAIL_INVALID,
         "%s does not take such %u arguments, of which the first is %s",
         builtins[builtin].name, count,
         count ? type_description(types[0]) : "missing");
  }
  if (is_strict(builder, type)) {
    return build_strict(builder, NODE_BUILTIN, builtin, type, count, arguments);
  }
  builder->module->forms |= builtins[builtin].forms;
  Node *folded = fold_builtin(builder->module, builtin, arguments);
  return folded ? folded
                : build_operation(builder, NODE_BUILTIN, builtin, type, count,
                                  arguments);
}

Node *build_call(Builder *builder, Function *callee, uint32_t count,
                 Node *const *arguments) {
  Node *node = build_node(builder, NODE_CALL, callee->result, count, arguments);
  node->callee = callee;
  return node;
}

Node *build_longer_call(Builder *builder, const Node *call, Node *last) {
  Node **arguments =
      NEW_ARRAY(builder->module->context, Node *, call->count + 1U);
  memcpy(arguments, call->operands, call->count * sizeof(Node *));
  arguments[call->count] = last;
  return build_call(builder, call->callee, call->count + 1U, arguments);
}
