// SPIR-V's types, and the types of their values in the tree.
// All are made on first use, so a declaration that nothing uses is never
// judged.
#include "reader/types/types.h"

static SourceType *child_type(Reader *reader, SourceType *parent,
                              uint32_t index) {
  uint32_t id = word(reader, parent->declaration, index);
  // Only a pointer to a device address may refer ahead.
  if (id_of(reader, id)->declaration >=
          offset_of(reader, parent->declaration) &&
      !is_device_pointer(declaration_of(reader, id, "a type"))) {
    fail_invalid(reader, "a type is used before its declaration");
  }
  SourceType *child = type_of(reader, id);
  parent->depth = (uint8_t)max_u32(parent->depth, child->depth + 1U);
  return child;
}

static void read_number_type(Reader *reader, SourceType *type) {
  uint32_t bits = word(reader, type->declaration, 2);
  bool is_float = type->opcode == SpvOpTypeFloat;
  if (is_float && type->declaration.count > 3) {
    fail_unsupported(reader->context, "a bfloat16 or 8-bit float");
  }
  if (bits != 16 && bits != 32 && bits != 64 && (bits != 8 || is_float)) {
    fail(reader->context, FAIL_INVALID, "a number type has %u bits", bits);
  }
  type->scalar = (Scalar){(uint8_t)bits, is_float,
                          !is_float && word(reader, type->declaration, 3)};
}

static void read_vector_or_matrix(Reader *reader, SourceType *type) {
  const SourceType *element = type->element = child_type(reader, type, 2);
  type->count = word(reader, type->declaration, 3);
  type->scalar = element->scalar;
  bool fits =
      type->opcode == SpvOpTypeVector
          ? element->opcode >= SpvOpTypeBool &&
                element->opcode <= SpvOpTypeFloat
          : element->opcode == SpvOpTypeVector && element->scalar.is_float;
  if (fits && type->opcode == SpvOpTypeVector && type->count > 4) {
    fail_opcode(reader, OP_TYPE_COOPERATIVE_VECTOR);
  }
  if (!fits || type->count < 2 || type->count > 4) {
    fail_invalid(
        reader,
        "a vector needs 2 to 4 scalars, and a matrix 2 to 4 float vectors");
  }
}

static void read_type_operands(Reader *reader, SourceType *type) {
  switch (type->opcode) {
  case SpvOpTypeVoid:
  case SpvOpTypeBool:
  case SpvOpTypeSampler:
    break;
  case SpvOpTypeInt:
  case SpvOpTypeFloat:
    read_number_type(reader, type);
    break;
  case SpvOpTypeVector:
  case SpvOpTypeMatrix:
    read_vector_or_matrix(reader, type);
    break;
  case SpvOpTypeImage:
  case SpvOpTypeSampledImage:
  case SpvOpTypeArray:
  case SpvOpTypeRuntimeArray:
    type->element = child_type(reader, type, 2);
    if (type->opcode == SpvOpTypeSampledImage &&
        type->element->opcode != SpvOpTypeImage) {
      fail_invalid(reader, "a sampled image type needs an image type");
    }
    break;
  case SpvOpTypeStruct:
    type->count = type->declaration.count - 2;
    type->members = NEW_ARRAY(reader->context, SourceType *, type->count);
    for (uint32_t i = 0; i < type->count; i++) {
      type->members[i] = child_type(reader, type, i + 2);
    }
    break;
  case SpvOpTypePointer:
  case OP_TYPE_UNTYPED_POINTER:
    word(reader, type->declaration, type->opcode == SpvOpTypePointer ? 3 : 2);
    type->opcode = SpvOpTypePointer;
    type->scalar.bits = is_device_pointer(type->declaration) ? 64 : 0;
    break;
  default:
    check_opcode(reader, type->opcode);
    fail(reader->context, FAIL_INVALID, "expected a type, found %%%u",
         type->id);
  }
}

SourceType *read_type(Reader *reader, uint32_t id) {
  SourceType *type = NEW(reader->context, SourceType);
  type->declaration = declaration_of(reader, id, "a type");
  type->opcode = type->declaration.opcode;
  type->id = id;
  type->count = 1;
  if (++reader->declaration_depth <= LIMIT_CONSTANT_DEPTH) {
    read_type_operands(reader, type);
  }
  if (reader->declaration_depth-- > LIMIT_CONSTANT_DEPTH ||
      type->depth > LIMIT_TYPE_DEPTH) {
    fail(reader->context, FAIL_LIMIT, "types nest more than %d deep",
         LIMIT_TYPE_DEPTH);
  }
  id_of(reader, id)->type = type;
  return type;
}

SourceType *pointee_type(Reader *reader, SourceType *pointer) {
  if (!pointer->element && pointer->declaration.opcode == SpvOpTypePointer) {
    pointer->element = type_of(reader, pointer->declaration.words[3]);
  }
  return pointer->element;
}

// 0 for a runtime array. Freezes a specialization constant that gives it.
uint32_t array_length(Reader *reader, const SourceType *array) {
  if (array->opcode == SpvOpTypeRuntimeArray) {
    return 0;
  }
  uint32_t id = word(reader, array->declaration, 3);
  return frozen_count(reader, static_value(reader, id), id,
                      "an array's length is not a positive integer");
}

static const Type *struct_value_type(Reader *reader, const SourceType *type) {
  const Id *id = id_of(reader, type->id);
  // WGSL has no empty struct.
  uint32_t count = max_u32(type->count, 1);
  Member *members = NEW_ARRAY(reader->context, Member, count);
  members[0] = (Member){.source_name = type->count ? NULL : "unused",
                        .type = type_scalar(TYPE_U32),
                        .is_filler = !type->count};
  for (uint32_t i = 0; i < type->count; i++) {
    members[i].type = value_type(reader, type->members[i]);
  }
  for (const Decoration *each = notes_of(reader, type->id)->decorations; each;
       each = each->next) {
    if (each->kind == DECORATION_MEMBER_NAME && each->member < type->count) {
      members[each->member].source_name =
          read_string(reader, instruction_at(reader, each->value), 3);
    }
  }
  return type_struct(&reader->module->types,
                     type_hint(reader, name_of(reader, id)), members, count);
}

static const Type *convert_type(Reader *reader, SourceType *type) {
  Types *types = &reader->module->types;
  switch (type->opcode) {
  case SpvOpTypeVoid:
    return type_scalar(TYPE_VOID);
  case SpvOpTypeBool:
    return type_scalar(TYPE_BOOL);
  case SpvOpTypeInt:
    return type_scalar(integer_kind(type->scalar.bits, type->scalar.is_signed));
  case SpvOpTypeFloat:
    return type_scalar(float_kind(type->scalar.bits));
  case SpvOpTypeVector:
    return type_vector(value_type(reader, type->element)->scalar, type->count);
  case SpvOpTypeMatrix:
    return type_matrix(value_type(reader, type->element)->scalar, type->count,
                       type->element->count);
  case SpvOpTypeArray:
  case SpvOpTypeRuntimeArray: {
    const Type *element = value_type(reader, type->element);
    return type_array(types, element, array_length(reader, type));
  }
  case SpvOpTypeStruct:
    return struct_value_type(reader, type);
  default: // a pointer or a handle
    return is_device_pointer(type->declaration) ? type_scalar(TYPE_U64)
                                                : type_pointer();
  }
}

const Type *make_value_type(Reader *reader, SourceType *type) {
  return type->value = convert_type(reader, type);
}

const SourceType *image_of(Reader *reader, const SourceType *type) {
  type = type->opcode == SpvOpTypeSampledImage ? type->element : type;
  if (type->opcode != SpvOpTypeImage) {
    fail_invalid(reader, "expected an image");
  }
  word(reader, type->declaration, IMAGE_WORD_FORMAT);
  return type;
}
