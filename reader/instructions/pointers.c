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
  return build_dereference(&reader->builder, root, value,
                           layout_behind(reader, root->variable, pointee), 0);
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

bool read_pointer_instruction(Reader *reader, Instruction instruction) {
  switch (instruction.opcode) {
  case SpvOpPtrEqual:
  case SpvOpPtrNotEqual:
  case SpvOpPtrDiff:
    read_comparison(reader, instruction);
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
