// Building, taking apart and selecting composites.
#include "reader/operations/operations.h"

static Node *translate_shuffle(const Operation *operation) {
  const Type *type = operation->type;
  Node *first = argument(operation, 0), *second = argument(operation, 1);
  if (type->kind != TYPE_VECTOR || first->type->kind != TYPE_VECTOR ||
      second->type->kind != TYPE_VECTOR ||
      first->type->element != second->type->element) {
    fail_operation(operation, "a shuffle needs vectors of one kind");
  }
  if (operation->literal_count < type->count) {
    fail_operation(operation, NULL);
  }
  uint32_t indices[4] = {0}, split = first->type->count, highest = 0;
  Lane lanes[4] = {{first, 0}};
  for (uint32_t i = 0; i < type->count; i++) {
    uint32_t index = operation->literals[i];
    indices[i] = index = index == UINT32_MAX ? 0 : index;
    lanes[i] =
        index < split ? (Lane){first, index} : (Lane){second, index - split};
    highest = max_u32(highest, index);
  }
  if (highest >= split + second->type->count) {
    fail_operation(operation, "a shuffle's index is out of range");
  }
  return highest < split
             ? build_swizzle(operation->builder, first, type->count, indices)
             : build_lanes(operation->builder, type->count, lanes);
}

static Node *extract(const Operation *operation, Node *composite, uint32_t at) {
  uint32_t index = operation->literals[at];
  if (composite->type->kind == TYPE_VECTOR && index >= composite->type->count) {
    fail_operation(operation, "a vector has no such component");
  }
  return build_extract_at(operation->builder, composite, index);
}

static Node *insert(const Operation *operation, uint32_t at, Node *composite,
                    Node *object) {
  if (at == operation->literal_count) {
    return object;
  }
  if (at + 1 < operation->literal_count) {
    object =
        insert(operation, at + 1, extract(operation, composite, at), object);
  }
  return build_insert_at(operation->builder, composite, operation->literals[at],
                         object);
}

static Node *insert_dynamically(const Operation *operation) {
  Builder *builder = operation->builder;
  Node *vector = argument(operation, 0), *component = argument(operation, 1),
       *index = as_index(builder, argument(operation, 2));
  if (is_constant(index)) {
    return build_insert_at(builder, vector, index->bits, component);
  }
  Node *copy = build_temporary(builder, vector, "copy");
  build_store(builder, build_access(builder, copy, index), component);
  return build_load(builder, copy);
}

// Values have no layout, so only structs of different names need copying.
static Node *copy_logically(Builder *builder, Node *value, const Type *type) {
  if (value->type == type || value->type->kind != type->kind ||
      value->type->count != type->count ||
      (type->kind != TYPE_ARRAY && type->kind != TYPE_STRUCT)) {
    return value;
  }
  if (type->kind == TYPE_ARRAY) {
    Node *copy =
        build_temporary(builder, constant_zero(builder->module, type), "copy");
    CountedLoop loop =
        build_counted_loop(builder, constant_u32(builder->module, type->count));
    Node *element =
        copy_logically(&loop.body, build_extract(&loop.body, value, loop.index),
                       type->element);
    build_store(&loop.body, build_access(&loop.body, copy, loop.index),
                element);
    return build_load(builder, copy);
  }
  Node **members = NEW_ARRAY(builder->module->context, Node *, type->count);
  for (uint32_t i = 0; i < type->count; i++) {
    members[i] = copy_logically(builder, build_extract_at(builder, value, i),
                                type_child(type, i));
  }
  return build_construct(builder, type, type->count, members);
}

static Node *replicate(const Operation *operation) {
  const Type *type = operation->type;
  uint32_t count = type->is_constructible ? type->count : 0;
  Node **parts = NEW_ARRAY(operation->builder->module->context, Node *, count);
  for (uint32_t i = 0; i < count; i++) {
    parts[i] = argument(operation, 0);
  }
  return build_construct(operation->builder, type, count, parts);
}

Node *translate_composite(const Operation *operation) {
  Builder *builder = operation->builder;
  const Type *type = operation->type;
  switch (operation->opcode) {
  case SpvOpCompositeConstruct:
    return !operation->count && is_empty_struct(type)
               ? constant_zero(builder->module, type)
               : build_construct(builder, type, operation->count,
                                 operation->operands);
  case OP_CONSTRUCT_REPLICATE:
    return replicate(operation);
  case SpvOpVectorShuffle:
    return translate_shuffle(operation);
  case SpvOpCompositeExtract: {
    Node *part = argument(operation, 0);
    for (uint32_t at = 0; at < operation->literal_count; at++) {
      part = extract(operation, part, at);
    }
    return part;
  }
  case SpvOpCompositeInsert:
    return insert(operation, 0, argument(operation, 1), argument(operation, 0));
  case SpvOpVectorExtractDynamic:
    return build_extract(builder, argument(operation, 0),
                         as_index(builder, argument(operation, 1)));
  case SpvOpVectorInsertDynamic:
    return insert_dynamically(operation);
  case SpvOpSelect:
    return build_select(builder, argument(operation, 0), argument(operation, 1),
                        argument(operation, 2));
  default:
    return copy_logically(builder, argument(operation, 0), type);
  }
}
