// Pointers and handles that are values: variable pointers, untyped pointers and
// device addresses. ast/pointers.h says how the tree has them.
#include "reader/instructions/instructions.h"

static uint32_t storage_of(const SourceType *pointer) {
  return pointer->declaration.words[2];
}

static Layout *layout_behind(Reader *reader, const Variable *root,
                             SourceType *type) {
  Types *types = &reader->module->types;
  if (!type) {
    return layout_of_words(types, 1);
  }
  if (root->space == SPACE_WORKGROUP && !reader->has_workgroup_blocks) {
    const Type *value = value_type(reader, type);
    if (!value->is_constructible) {
      fail_invalid(reader,
                   "a pointer to workgroup memory has a type without a size");
    }
    return natural_layout(types, &reader->table, root, value, true);
  }
  const SourceType *element = type;
  while (is_array_type(element)) {
    element = element->element;
  }
  if (element->opcode == SpvOpTypeMatrix) {
    fail_unsupported(
        reader->context,
        "a pointer to a matrix outside a struct, which has no stride,");
  }
  return explicit_layout(reader, type, 0, root->resource);
}

static Node *dereference(Reader *reader, const SourceType *pointer,
                         SourceType *pointee, Node *value) {
  if (storage_of(pointer) == SpvStorageClassUniformConstant) {
    if (!pointee || !is_handle_type(pointee)) {
      fail_unsupported(reader->context,
                       "a whole array of descriptors as a value");
    }
    return build_dereference(&reader->builder, root_of_handles(reader, pointee),
                             value, NULL, 0);
  }
  Node *root = root_of_pointers(reader, storage_of(pointer));
  Layout *layout = layout_behind(reader, root->variable, pointee);
  return build_dereference(
      &reader->builder, root, value, layout,
      (layout->scalar.bits >= 32 ? POINTER_AT_WORD : 0) |
          (pointer->declaration.opcode == OP_TYPE_UNTYPED_POINTER
               ? POINTER_UNTYPED
               : 0));
}

// The layout at the end of a path, or NULL if it has none. ORs into `steps` all
// that the path may add to the offset of its start.
static const Layout *follow_path(const Node *path, uint32_t *steps) {
  if (path->kind != NODE_ACCESS ||
      path->operands[0]->type->kind == TYPE_DESCRIPTORS) {
    return path->kind == NODE_DEREFERENCE ? path->layout
                                          : root_of(path)->layout;
  }
  const Layout *parent = follow_path(path->operands[0], steps);
  const Node *index = path->operands[1];
  if (!parent || (parent->members && index->bits >= parent->count)) {
    return NULL;
  }
  *steps |= parent->members
                ? parent->offsets[index->bits]
                : parent->stride * (is_constant(index) ? index->bits : 1);
  return parent->members ? parent->members[index->bits] : parent->element;
}

static Node *start_of(Node *path) {
  while (path->kind == NODE_ACCESS) {
    path = path->operands[0];
  }
  return path;
}

static Node *with_facts(Builder *builder, Node *path, uint32_t facts) {
  if (path->kind == NODE_DEREFERENCE) {
    return build_dereference(builder, path->operands[0], path->operands[1],
                             path->layout, facts);
  }
  return build_access(builder, with_facts(builder, path->operands[0], facts),
                      path->operands[1]);
}

// `at` is the place of a memory access's mask. 0 if that has no Aligned.
static uint32_t alignment_operand(Instruction instruction, uint32_t at) {
  return at + 1 < instruction.count &&
                 instruction.words[at] & SpvMemoryAccessAlignedMask
             ? instruction.words[at + 1]
             : 0;
}

uint32_t source_operands(Instruction instruction, uint32_t at) {
  uint32_t mask = at < instruction.count ? instruction.words[at] : 0,
           next = at + 1;
  next += (mask & SpvMemoryAccessAlignedMask) != 0;
  next += (mask & SpvMemoryAccessMakePointerAvailableMask) != 0;
  next += (mask & SpvMemoryAccessMakePointerVisibleMask) != 0;
  return next < instruction.count ? next : at;
}

// Only what is accessed must be aligned, and not the struct that it is part of.
// Aligned is not believed: glslang says 16 by default, also of halves that real
// shaders step through one by one.
Node *aligned_reference(Reader *reader, Node *reference) {
  const Node *start = start_of(reference);
  uint32_t steps = 0;
  const Layout *layout =
      start->kind == NODE_DEREFERENCE ? follow_path(reference, &steps) : NULL;
  if (!layout || !(is_heap(root_of(start)) || start->op & POINTER_UNTYPED)) {
    return reference;
  }
  steps |= layout->scalar.bits / 8U;
  uint32_t facts =
      (start->op & POINTER_UNTYPED) | (steps % 4 ? 0 : POINTER_AT_WORD);
  return facts == start->op ? reference
                            : with_facts(&reader->builder, reference, facts);
}

static Node *any_sampler(Reader *reader, Node *value) {
  static const SourceType sampler = {.opcode = SpvOpTypeSampler};
  return build_dereference(&reader->builder, root_of_handles(reader, &sampler),
                           value, NULL, 0);
}

void define_pointer(Reader *reader, Instruction instruction, Node *value) {
  Builder *builder = &reader->builder;
  SourceType *type = result_type(reader, instruction);
  expect_type(builder, value, value_type(reader, type));
  const SourceType *pointee =
      type->opcode == SpvOpTypePointer ? pointee_type(reader, type) : NULL;
  if (type->opcode == SpvOpTypeSampler ||
      (pointee && pointee->opcode == SpvOpTypeSampler)) {
    define(reader, instruction, any_sampler(reader, value));
  } else if (type->opcode == SpvOpTypePointer) {
    define(reader, instruction,
           dereference(reader, type, pointee_type(reader, type), value));
  } else {
    Id *id = define(reader, instruction,
                    build_dereference(builder, root_of_handles(reader, type),
                                      value, NULL, 0));
    if (type->opcode == SpvOpTypeSampledImage) {
      set_sampler(reader, id,
                  any_sampler(reader, build_swizzle(builder, value, 2,
                                                    (uint32_t[]){1, 0})));
    }
  }
}

static Node *address_of(Reader *reader, Node *reference) {
  if (split_of(reader, reference) &&
      spaces[reference->variable->space].has_layout) {
    reference = split_member(reader, reference, 0); // a wrapper's contents
  }
  Variable *root = root_of(reference);
  bool is_handle = root->space == SPACE_HANDLE && root->resource &&
                   reference->type == &type_handle;
  if (reference->kind == NODE_TEXEL ||
      (!spaces[root->space].has_layout && !is_handle) ||
      reference->type->kind == TYPE_DESCRIPTORS) {
    fail_invalid(reader, "only pointers into buffers and workgroup memory, "
                         "images and samplers can be values");
  }
  fix_length(reader, root->node);
  return build_address(&reader->builder, reference);
}

Node *pointer_value(Reader *reader, const Id *id) {
  const Type *type = value_type(reader, id->type);
  Node *sampler = sampler_half(reader, id);
  if (id->node == reader->no_handle || sampler == reader->no_handle) {
    return constant_zero(reader->module, type);
  }
  Node *value = address_of(reader, id->node);
  if (id->type->opcode == SpvOpTypeSampledImage) {
    value = build_lanes(&reader->builder, 2,
                        (Lane[]){{address_of(reader, sampler), 1}, {value, 1}});
  }
  expect_type(&reader->builder, value, type);
  return value;
}

Node *typed_reference(Reader *reader, Instruction instruction, uint32_t index,
                      SourceType *type) {
  Node *reference = pointer_operand(reader, instruction, index);
  const Id *id = id_of(reader, instruction.words[index]);
  if (id->type->declaration.opcode != OP_TYPE_UNTYPED_POINTER ||
      reference == reader->no_handle) {
    return reference;
  }
  // Equal types of values may still differ in layout, unless they are numbers
  // or the variable's own.
  Instruction variable = instruction_at(reader, id->declaration);
  bool is_own = id->declaration && variable.opcode == OP_UNTYPED_VARIABLE &&
                data_type_of(reader, variable) == type->id;
  if (is_own || (!is_array_type(type) && type->opcode != SpvOpTypeStruct &&
                 reference->type == value_type(reader, type))) {
    return reference;
  }
  return dereference(reader, id->type, type, pointer_value(reader, id));
}

static uint32_t stride_of(Reader *reader, const SourceType *pointer,
                          SourceType *pointee) {
  if (storage_of(pointer) == SpvStorageClassWorkgroup &&
      !reader->has_workgroup_blocks) {
    return layout_behind(
               reader,
               root_of_pointers(reader, SpvStorageClassWorkgroup)->variable,
               pointee)
        ->size;
  }
  const Decoration *stride =
      find_decoration(reader, pointer->id, NO_INDEX, SpvDecorationArrayStride);
  if (!stride || !stride->value) {
    fail_invalid(
        reader,
        "pointer arithmetic needs an ArrayStride on the pointer's type");
  }
  return stride->value;
}

// `bytes` is an integer of any width.
static Node *move_pointer(Builder *builder, Node *value, Node *bytes) {
  if (is_scalar(value->type)) {
    return build_binary(builder, OP_ADD, value,
                        build_convert(builder, TYPE_U64, bytes));
  }
  return build_insert_at(builder, value, 0,
                         build_binary(builder, OP_ADD,
                                      build_extract_at(builder, value, 0),
                                      build_convert(builder, TYPE_U32, bytes)));
}

Node *step_pointer(Reader *reader, SourceType *pointer, SourceType *pointee,
                   Node *reference, Node *step) {
  Builder *builder = &reader->builder;
  if (is_splat_of(step, 0) || reference == reader->no_handle) {
    return reference;
  }
  const Variable *root = root_of(reference);
  bool is_element = reference->kind == NODE_ACCESS &&
                    (reference->operands[0]->type->kind == TYPE_ARRAY ||
                     root->space == SPACE_HANDLE);
  if (is_element && !root->is_anywhere &&
      pointer->declaration.opcode == SpvOpTypePointer) {
    Node *index = reference->operands[1];
    return build_access(
        builder, reference->operands[0],
        build_binary(
            builder, OP_ADD, index,
            build_convert(builder, index->type->scalar,
                          as_index(builder, as_integer(builder, step, true)))));
  }
  // Any other step out of a variable is undefined.
  if (!spaces[root->space].has_layout ||
      (!root->is_anywhere && reference->kind != NODE_ACCESS &&
       pointer->declaration.opcode == SpvOpTypePointer)) {
    return reference;
  }
  step = build_convert(builder, is_heap(root) ? TYPE_I64 : TYPE_I32,
                       as_integer(builder, step, true));
  Node *bytes =
      build_binary(builder, OP_MULTIPLY, step,
                   constant_splat(reader->module, step->type,
                                  stride_of(reader, pointer, pointee)));
  return dereference(
      reader, pointer, pointee,
      move_pointer(builder, address_of(reader, reference), bytes));
}

static Node *difference(Reader *reader, SourceType *pointer, Node *first,
                        Node *second) {
  Builder *builder = &reader->builder;
  Node *bytes = build_binary(builder, OP_SUBTRACT, first, second);
  bytes = as_integer(builder, build_component(builder, bytes, 0), true);
  SourceType *pointee = pointee_type(reader, pointer);
  bool counts_bytes =
      !pointee &&
      !find_decoration(reader, pointer->id, NO_INDEX, SpvDecorationArrayStride);
  return counts_bytes ? bytes
                      : build_binary(builder, OP_DIVIDE, bytes,
                                     constant_splat(
                                         reader->module, bytes->type,
                                         stride_of(reader, pointer, pointee)));
}

// Variables that alias have the same address.
static Node *without_alias(Builder *builder, Node *pointer) {
  if (pointer->type != type_pointer()) {
    return pointer;
  }
  Node *masks[] = {
      constant_u32(builder->module, UINT32_MAX),
      constant_u32(builder->module, ~(uint32_t)POINTER_ALIAS_MASK)};
  return build_binary(
      builder, OP_AND, pointer,
      constant_composite(builder->module, pointer->type, masks));
}

static void read_comparison(Reader *reader, Instruction instruction) {
  Builder *builder = &reader->builder;
  pointer_operand(reader, instruction, 3);
  Node *first = operand(reader, instruction, 3),
       *second = operand(reader, instruction, 4), *result = NULL;
  if (instruction.opcode == SpvOpPtrDiff) {
    result =
        as_result(builder,
                  difference(reader, id_of(reader, instruction.words[3])->type,
                             first, second),
                  value_type(reader, result_type(reader, instruction)));
  } else {
    bool wants_equal = instruction.opcode == SpvOpPtrEqual;
    first = without_alias(builder, first);
    second = without_alias(builder, second);
    result = build_builtin(
        builder, wants_equal ? BUILTIN_ALL : BUILTIN_ANY,
        NODES(build_binary(builder, wants_equal ? OP_EQUAL : OP_NOT_EQUAL,
                           first, second)));
  }
  define_value(reader, instruction, result);
}

static void read_raw_access_chain(Reader *reader, Instruction instruction) {
  Builder *builder = &reader->builder;
  if (instruction.count > 7 && instruction.words[7]) {
    fail_unsupported(reader->context,
                     "a raw access chain that checks its bounds");
  }
  pointer_operand(reader, instruction, 3);
  Node *parts[3];
  for (uint32_t i = 0; i < 3; i++) {
    parts[i] = build_convert(builder, TYPE_U32,
                             index_operand(reader, instruction, 4 + i));
  }
  Node *bytes = build_binary(
      builder, OP_ADD, build_binary(builder, OP_MULTIPLY, parts[0], parts[1]),
      parts[2]);
  define_value(reader, instruction,
               move_pointer(builder, operand(reader, instruction, 3), bytes));
}

static bool is_at_word(Node *reference, uint32_t alignment) {
  uint32_t steps = 0;
  return alignment >= 4 || (start_of(reference)->kind != NODE_DEREFERENCE &&
                            follow_path(reference, &steps) && steps % 4 == 0);
}

static Node *as_array(Reader *reader, Instruction instruction, uint32_t index,
                      const Type *unit) {
  Types *types = &reader->module->types;
  const Id *id = id_of(reader, instruction.words[index]);
  Node *root = root_of_pointers(reader, storage_of(id->type));
  Layout *layout = layout_repeated(
      types, LAYOUT_ARRAY, type_array(types, unit, 0),
      layout_scalar(types, unit, scalar_of(unit)), 0, unit->bits / 8U);
  return build_dereference(
      &reader->builder, root, pointer_value(reader, id), layout,
      POINTER_UNTYPED | (unit->bits == 32 ? POINTER_AT_WORD : 0));
}

// By words where all is known to be aligned, and otherwise by bytes.
static void read_sized_copy(Reader *reader, Instruction instruction) {
  Builder *builder = &reader->builder;
  Node *target = pointer_operand(reader, instruction, 1),
       *source = pointer_operand(reader, instruction, 2),
       *size = build_convert(builder, TYPE_U32,
                             index_operand(reader, instruction, 3));
  uint32_t second = source_operands(instruction, 4);
  bool by_words = is_constant(size) && size->bits % 4 == 0 &&
                  is_at_word(target, alignment_operand(instruction, 4)) &&
                  is_at_word(source, alignment_operand(instruction, second));
  const Type *unit = type_scalar(by_words ? TYPE_U32 : TYPE_U8);
  target = as_array(reader, instruction, 1, unit);
  source = as_array(reader, instruction, 2, unit);
  note_memory_operands(instruction, 4, target);
  note_memory_operands(instruction, second, source);
  CountedLoop loop = build_counted_loop(
      builder, by_words ? constant_u32(reader->module, size->bits / 4) : size);
  Node *value =
      build_load(&loop.body, build_access(&loop.body, source, loop.index));
  build_store(&loop.body, build_access(&loop.body, target, loop.index), value);
}

bool read_pointer_instruction(Reader *reader, Instruction instruction) {
  switch (instruction.opcode) {
  case SpvOpPtrEqual:
  case SpvOpPtrNotEqual:
  case SpvOpPtrDiff:
    read_comparison(reader, instruction);
    return true;
  case SpvOpCopyMemorySized:
    read_sized_copy(reader, instruction);
    return true;
  case OP_RAW_ACCESS_CHAIN:
    read_raw_access_chain(reader, instruction);
    return true;
  case OP_UNTYPED_ACCESS_CHAIN:
  case OP_UNTYPED_IN_BOUNDS_ACCESS_CHAIN:
  case OP_UNTYPED_PTR_ACCESS_CHAIN:
  case OP_UNTYPED_IN_BOUNDS_PTR_ACCESS_CHAIN:
    read_access_chain(reader, instruction);
    return true;
  case OP_UNTYPED_ARRAY_LENGTH:
    read_array_length(reader, instruction);
    return true;
  default:
    return instruction.opcode == OP_UNTYPED_PREFETCH;
  }
}
