#include "ast/builder.h"

#include "ast/fold.h"

HOT_INLINE Node *build_operation(Builder *builder, NodeKind kind, uint32_t op,
                                 const Type *type, uint32_t count,
                                 Node *const *operands) {
  Node *node = build_node(builder, kind, type, count, operands);
  node->op = (uint8_t)op;
  return node;
}

Node *build_copy(Builder *builder, const Node *original) {
  Node *copy =
      build_operation(builder, original->kind, original->op, original->type,
                      original->count, original->operands);
  copy->flags = original->flags;
  copy->callee = original->callee;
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
  if (!is_integer(index->type) || index->type->count != 1) {
    fail_operand(builder, "index with", index->type);
  }
  if (type->kind < TYPE_VECTOR || type->kind > TYPE_STRUCT) {
    fail_operand(builder, "index", type);
  }
  if (type->structure && (!is_constant(index) || index->bits >= type->count)) {
    fail(builder->module->context, FAIL_INVALID, "a struct has no such member");
  }
  return type_child(type, type->structure ? index->bits : 0);
}

Node *build_access(Builder *builder, Node *reference, Node *index) {
  const Type *type = indexed_type(builder, reference->type, index);
  if (!is_constant(index) || index->bits >= reference->type->count) {
    index = fold_index(builder, reference->type, index);
  }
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
  return build_node(builder, NODE_STORE, NULL, NODES(reference, value));
}

Node *build_extract(Builder *builder, Node *value, Node *index) {
  const Type *type = indexed_type(builder, value->type, index);
  index = fold_index(builder, value->type, index);
  Node *folded = fold_extract(builder, value, index);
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
  Node *folded = fold_construct(builder, type, count, operands);
  return folded ? folded
                : build_node(builder, NODE_CONSTRUCT, type, count, operands);
}

Node *build_splat(Builder *builder, Node *scalar, uint32_t count) {
  if (!is_scalar(scalar->type)) {
    fail_operand(builder, "fill a vector with", scalar->type);
  }
  return count == 1
             ? scalar
             : build_construct(builder,
                               type_vector(scalar->type->scalar, count), count,
                               (Node *[]){scalar, scalar, scalar, scalar});
}

Node *build_unary(Builder *builder, Operator op, Node *operand) {
  if (!unary_result(op, operand->type)) {
    fail_operand(builder, op == OP_COMPLEMENT ? "complement" : "negate",
                 operand->type);
  }
  Node *folded = fold_unary(builder, op, operand);
  return folded ? folded
                : build_operation(builder, NODE_UNARY, op, operand->type,
                                  NODES(operand));
}

Node *build_binary(Builder *builder, Operator op, Node *left, Node *right) {
  const Type *type = binary_result(op, left->type, right->type);
  if (!type) {
    fail(builder->module->context, FAIL_INVALID,
         "operator %s does not take %s and %s", operator_spellings[op],
         type_description(left->type), type_description(right->type));
  }
  Node *folded = fold_binary(builder, op, type, left, right);
  return folded ? folded
                : build_operation(builder, NODE_BINARY, op, type,
                                  NODES(left, right));
}

Node *build_binary_with(Builder *builder, Operator op, Node *left,
                        uint32_t right) {
  const Type *type = left->type;
  if (is_integer(type) && (op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT)) {
    type = type_vector(TYPE_U32, type->count);
  }
  return build_binary(builder, op, left,
                      constant_number(builder->module, type, (int32_t)right));
}

Node *build_convert(Builder *builder, TypeKind scalar, Node *value) {
  if (!is_scalar_or_vector(value->type) || scalar == TYPE_VOID) {
    fail_operand(builder, "convert", value->type);
  }
  const Type *type = type_vector(scalar, value->type->count);
  Node *folded = fold_convert(builder, type, value);
  return folded ? folded
                : build_node(builder, NODE_CONVERT, type, NODES(value));
}

Node *build_bitcast(Builder *builder, TypeKind scalar, Node *value) {
  TypeKind from = value->type->scalar;
  if (!is_scalar_or_vector(value->type) || from < TYPE_I32 || from > TYPE_F32 ||
      scalar < TYPE_I32 || scalar > TYPE_F32) {
    fail_operand(builder, "reinterpret", value->type);
  }
  if ((from == TYPE_F32) == (scalar == TYPE_F32)) {
    return build_convert(builder, scalar, value);
  }
  const Type *type = type_vector(scalar, value->type->count);
  Node *folded = fold_bitcast(builder, type, value);
  return folded ? folded
                : build_node(builder, NODE_BITCAST, type, NODES(value));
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
  Builder then = builder_in(builder, build_if(builder, condition)->blocks);
  build_store(&then, chosen, if_true);
  return build_load(builder, chosen);
}

Node *build_builtin(Builder *builder, Builtin builtin, uint32_t count,
                    Node *const *arguments) {
  const Type *types[8];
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
  Node *folded = fold_builtin(builder, builtin, arguments);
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

static Node *add_blocks(Builder *builder, Node *node, bool two) {
  node->blocks = new_block(builder->module, node);
  node->blocks->sibling = two ? new_block(builder->module, node) : NULL;
  return node;
}

Node *build_if(Builder *builder, Node *condition) {
  expect_type(builder, condition, type_scalar(TYPE_BOOL));
  return add_blocks(builder,
                    build_node(builder, NODE_IF, NULL, NODES(condition)), true);
}

Node *build_loop(Builder *builder) {
  // Leaves room for the condition of a `while`.
  Node *loop = build_node(builder, NODE_LOOP, NULL, NODES(NULL));
  loop->count = 0;
  return add_blocks(builder, loop, true);
}

Node *build_region(Builder *builder) {
  // Leaves room for the selector of the switch that it may become.
  Node *region = build_node(builder, NODE_REGION, NULL, NODES(NULL));
  region->count = 0;
  return add_blocks(builder, region, false);
}

Node *build_switch(Builder *builder, Node *selector) {
  if (!is_integer(selector->type) || selector->type->count != 1) {
    fail_operand(builder, "switch on", selector->type);
  }
  return build_node(builder, NODE_SWITCH, NULL, NODES(selector));
}

Block *build_case(Builder *builder, Node *statement, Block *previous,
                  uint32_t selector_count) {
  Block *block = new_block(builder->module, statement);
  block->selectors =
      NEW_ARRAY(builder->module->context, uint32_t, selector_count);
  block->selector_count = (uint16_t)selector_count;
  *(previous ? &previous->sibling : &statement->blocks) = block;
  return block;
}

Node *build_jump(Builder *builder, NodeKind kind, Node *target) {
  Node *jump = build_node(builder, kind, NULL, 0, NULL);
  jump->target = target;
  target->uses += kind == NODE_EXIT;
  return jump;
}

void build_exit_if(Builder *builder, Node *condition, Node *target) {
  Builder then = builder_in(builder, build_if(builder, condition)->blocks);
  build_jump(&then, NODE_EXIT, target);
}

Node *build_return(Builder *builder, Node *value) {
  const Type *result = builder->function->result;
  if (!value && result->kind == TYPE_VOID) {
    return build_node(builder, NODE_RETURN, NULL, 0, NULL);
  }
  value = value ? value : constant_zero(builder->module, result);
  expect_type(builder, value, result);
  return build_node(builder, NODE_RETURN, NULL, NODES(value));
}

Node *build_temporary(Builder *builder, Node *value, const char *hint) {
  Variable *variable =
      new_local(builder->module, builder->function, value->type, hint);
  variable->is_temporary = variable->is_fresh = true;
  build_store(builder, variable->node, value);
  return variable->node;
}

CountedLoop build_counted_loop(Builder *builder, Node *count) {
  Node *counter =
      build_temporary(builder, constant_u32(builder->module, 0), "i");
  Node *loop = build_loop(builder);
  Builder body = builder_in(builder, loop->blocks);
  Node *index = build_load(&body, counter);
  build_exit_if(&body, build_binary(&body, OP_GREATER_EQUAL, index, count),
                loop);
  Builder next = builder_in(builder, loop->blocks->sibling);
  build_store(&next, counter,
              build_binary_with(&next, OP_ADD, build_load(&next, counter), 1));
  return (CountedLoop){body, index};
}

Node *refold(Builder *builder, Node *node) {
  Node **operands = node->operands;
  switch (node->kind) {
  case NODE_ACCESS:
    operands[1] = fold_index(builder, operands[0]->type, operands[1]);
    return NULL;
  case NODE_EXTRACT:
    operands[1] = fold_index(builder, operands[0]->type, operands[1]);
    return fold_extract(builder, operands[0], operands[1]);
  case NODE_SWIZZLE:
    return fold_swizzle(builder, node);
  case NODE_UNARY:
    return fold_unary(builder, node->op, operands[0]);
  case NODE_BINARY:
    return fold_binary(builder, node->op, node->type, operands[0], operands[1]);
  case NODE_CONSTRUCT:
    return fold_construct(builder, node->type, node->count, operands);
  case NODE_CONVERT:
    return fold_convert(builder, node->type, operands[0]);
  case NODE_BITCAST:
    return fold_bitcast(builder, node->type, operands[0]);
  case NODE_BUILTIN:
    return fold_builtin(builder, node->op, operands);
  default:
    return NULL;
  }
}
