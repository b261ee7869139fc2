// Building, taking apart and selecting composites.
#include "reader/values.h"

static Node *read_construct(Reader *reader, Instruction instruction) {
  SourceType *type = result_type(reader, instruction);
  const Type *value = value_type(reader, type);
  if (type->opcode == SpvOpTypeStruct && !type->count) {
    return constant_zero(reader->module, value);
  }
  if (value->kind == TYPE_VECTOR && instruction.count - 3 == value->count) {
    Lane lanes[4];
    uint32_t count = 0;
    for (; count < value->count; count++) {
      lanes[count] = lane_operand(reader, instruction, 3 + count);
      if (!lanes[count].source ||
          lanes[count].source->type->scalar != value->scalar) {
        break;
      }
    }
    if (count == value->count) {
      return build_lanes(&reader->builder, count, lanes);
    }
  }
  Node *few[4];
  LIST(Node *) parts = {few, 0, COUNT_OF(few)};
  for (uint32_t at = 3; at < instruction.count; at++) {
    Value part = operand(reader, instruction, at);
    uint32_t count = is_wide(type) && is_wide(part.type) ? part.type->count : 1;
    for (uint32_t i = 0; i < count; i++) {
      PUSH(reader->context, parts,
           count > 1 ? component_of(reader, part, i).node : part.node);
    }
  }
  return build_construct(&reader->builder, value, parts.count, parts.items);
}

Node *read_shuffle(Reader *reader, Instruction instruction) {
  SourceType *type = result_type(reader, instruction);
  Value sources[] = {operand(reader, instruction, 3),
                     operand(reader, instruction, 4)};
  if (type->opcode != SpvOpTypeVector ||
      sources[0].type->opcode != SpvOpTypeVector ||
      sources[1].type->opcode != SpvOpTypeVector ||
      sources[0].node->type->element != sources[1].node->type->element ||
      is_wide(type) != is_wide(sources[0].type)) {
    fail_invalid(reader, "a shuffle needs vectors of one kind");
  }
  uint32_t indices[4], first_count = sources[0].type->count, highest = 0;
  word(reader, instruction, 4 + type->count);
  for (uint32_t i = 0; i < type->count; i++) {
    uint32_t index = instruction.words[5 + i];
    indices[i] = index == UINT32_MAX ? 0 : index;
    highest = max_u32(highest, indices[i]);
  }
  if (highest >= first_count + sources[1].type->count) {
    fail_invalid(reader, "a shuffle's index is out of range");
  }
  if (highest < first_count && !is_wide(type)) {
    return build_swizzle(&reader->builder, sources[0].node, type->count,
                         indices);
  }
  Lane lanes[4] = {{sources[0].node, 0}};
  Node *components[4] = {0};
  for (uint32_t i = 0; i < type->count; i++) {
    lanes[i] = indices[i] < first_count
                   ? (Lane){sources[0].node, indices[i]}
                   : (Lane){sources[1].node, indices[i] - first_count};
    components[i] = is_wide(type)
                        ? build_extract_at(&reader->builder, lanes[i].source,
                                           lanes[i].index)
                        : NULL;
  }
  return is_wide(type) ? join_components(reader, type, components)
                       : build_lanes(&reader->builder, type->count, lanes);
}

static Node *insert(Reader *reader, Instruction instruction, uint32_t at,
                    Node *composite, Node *object) {
  if (at == instruction.count) {
    return object;
  }
  uint32_t index = instruction.words[at];
  if (at + 1 < instruction.count) {
    object =
        insert(reader, instruction, at + 1,
               build_extract_at(&reader->builder, composite, index), object);
  }
  return build_insert_at(&reader->builder, composite, index, object);
}

static Node *read_select(Reader *reader, Instruction instruction) {
  SourceType *type = result_type(reader, instruction);
  Value condition = operand(reader, instruction, 3),
        if_true = operand(reader, instruction, 4),
        if_false = operand(reader, instruction, 5);
  if (!is_wide(type) || type->count == 1) {
    return build_select(&reader->builder, condition.node, if_true.node,
                        if_false.node);
  }
  Node *components[4] = {0};
  for (uint32_t i = 0; i < type->count; i++) {
    Node *test = component_of(reader, condition, i).node,
         *first = component_of(reader, if_true, i).node;
    components[i] = build_select(&reader->builder, test, first,
                                 component_of(reader, if_false, i).node);
  }
  return join_components(reader, type, components);
}

// Values have no layout, so only structs of different names need copying.
static Node *copy_logically(Builder *builder, Node *value, const Type *type) {
  if (value->type == type || value->type->kind != type->kind ||
      value->type->count != type->count || type->kind < TYPE_ARRAY) {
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

Node *read_composite(Reader *reader, Instruction instruction) {
  Builder *builder = &reader->builder;
  if (instruction.opcode == SpvOpCompositeConstruct) {
    return read_construct(reader, instruction);
  }
  if (instruction.opcode == SpvOpVectorShuffle) {
    return read_shuffle(reader, instruction);
  }
  Node *first = operand(reader, instruction, 3).node;
  switch (instruction.opcode) {
  case SpvOpCompositeExtract:
    for (uint32_t at = 4; at < instruction.count; at++) {
      first = build_extract_at(builder, first, instruction.words[at]);
    }
    return first;
  case SpvOpCompositeInsert:
    return insert(reader, instruction, 5, operand(reader, instruction, 4).node,
                  first);
  case SpvOpVectorExtractDynamic:
    return build_extract(builder, first, index_operand(reader, instruction, 4));
  case SpvOpVectorInsertDynamic: {
    Node *component = operand(reader, instruction, 4).node,
         *index = index_operand(reader, instruction, 5);
    if (is_constant(index)) {
      return build_insert_at(builder, first, index->bits, component);
    }
    Node *copy = build_temporary(builder, first, "copy");
    build_store(builder, build_access(builder, copy, index), component);
    return build_load(builder, copy);
  }
  case SpvOpSelect:
    return read_select(reader, instruction);
  default:
    return copy_logically(builder, first,
                          value_type(reader, result_type(reader, instruction)));
  }
}
