#include "sem/types.h"

#define NUMBERS(id, shape, own_traits, width, own_forms)                       \
  .scalar = id, .traits = shape | own_traits, .bits = width,                   \
  .is_constructible = true, .forms = own_forms
#define VECTOR(id, size, name, ...)                                            \
  {                                                                            \
    .kind = TYPE_VECTOR, .depth = 1, .count = size,                            \
    .element = &numeric_types[id][1], .spelling = "vec" #size name,            \
    NUMBERS(id, TRAIT_VECTOR | TRAIT_INDEXED, __VA_ARGS__)                     \
  }
#define FAMILY(id, name, suffix, ...)                                          \
  [id] = {[1] = {.kind = id,                                                   \
                 .count = 1,                                                   \
                 .spelling = name,                                             \
                 NUMBERS(id, TRAIT_SCALAR, __VA_ARGS__)},                      \
          VECTOR(id, 2, suffix, __VA_ARGS__),                                  \
          VECTOR(id, 3, suffix, __VA_ARGS__),                                  \
          VECTOR(id, 4, suffix, __VA_ARGS__)}

enum {
  SIGNED = TRAIT_INTEGER | TRAIT_SIGNED,
  HALF = TRAIT_FLOAT | TRAIT_DECLARED
};

const Type numeric_types[SCALAR_KIND_COUNT][5] = {
    [TYPE_VOID] = {[1] = {.kind = TYPE_VOID, .spelling = "void"}},
    FAMILY(TYPE_BOOL, "bool", "<bool>", 0, 0, 0),
    FAMILY(TYPE_I32, "i32", "i", SIGNED, 32, 0),
    FAMILY(TYPE_U32, "u32", "u", TRAIT_INTEGER, 32, 0),
    FAMILY(TYPE_F32, "f32", "f", TRAIT_FLOAT, 32, 0),
    FAMILY(TYPE_F16, "f16", "h", HALF, 16, FORM_HALVES),
    FAMILY(TYPE_I8, "i8", "<i8>", SIGNED, 8, FORM_NUMBERS),
    FAMILY(TYPE_U8, "u8", "<u8>", TRAIT_INTEGER, 8, FORM_NUMBERS),
    FAMILY(TYPE_I16, "i16", "<i16>", SIGNED, 16, FORM_NUMBERS),
    FAMILY(TYPE_U16, "u16", "<u16>", TRAIT_INTEGER, 16, FORM_NUMBERS),
    FAMILY(TYPE_I64, "i64", "<i64>", SIGNED, 64, FORM_NUMBERS),
    FAMILY(TYPE_U64, "u64", "<u64>", TRAIT_INTEGER, 64, FORM_NUMBERS),
    FAMILY(TYPE_F64, "f64", "<f64>", TRAIT_FLOAT, 64, FORM_NUMBERS),
};

const Type type_sampler = {.kind = TYPE_SAMPLER, .spelling = "sampler"};
const Type type_comparison_sampler = {.kind = TYPE_SAMPLER,
                                      .spelling = "sampler_comparison"};
const Type type_handle = {
    .kind = TYPE_HANDLE, .forms = FORM_HANDLE, .spelling = "handle"};

TypeKind integer_kind(uint32_t bits, bool is_signed) {
  switch (bits) {
  case 8:
    return is_signed ? TYPE_I8 : TYPE_U8;
  case 16:
    return is_signed ? TYPE_I16 : TYPE_U16;
  case 64:
    return is_signed ? TYPE_I64 : TYPE_U64;
  default:
    return is_signed ? TYPE_I32 : TYPE_U32;
  }
}

TypeKind float_kind(uint32_t bits) {
  if (bits == 32) {
    return TYPE_F32;
  }
  return bits == 16 ? TYPE_F16 : TYPE_F64;
}

#define MATRIX(id, columns, rows, suffix, ...)                                 \
  {                                                                            \
    .kind = TYPE_MATRIX, .depth = 2, .count = columns,                         \
    .element = &numeric_types[id][rows],                                       \
    .spelling = "mat" #columns "x" #rows suffix,                               \
    NUMBERS(id, TRAIT_INDEXED, __VA_ARGS__)                                    \
  }
#define HEIGHTS(id, columns, ...)                                              \
  {                                                                            \
    MATRIX(id, columns, 2, __VA_ARGS__), MATRIX(id, columns, 3, __VA_ARGS__),  \
        MATRIX(id, columns, 4, __VA_ARGS__)                                    \
  }
#define MATRICES(id, ...)                                                      \
  {                                                                            \
    HEIGHTS(id, 2, __VA_ARGS__), HEIGHTS(id, 3, __VA_ARGS__),                  \
        HEIGHTS(id, 4, __VA_ARGS__)                                            \
  }

const Type *type_matrix(TypeKind scalar, uint32_t columns, uint32_t rows) {
  static const Type by_width[3][3][3] = {
      MATRICES(TYPE_F16, "h", HALF, 16, FORM_HALVES),
      MATRICES(TYPE_F32, "f", TRAIT_FLOAT, 32, 0),
      MATRICES(TYPE_F64, "<f64>", TRAIT_FLOAT, 64, FORM_NUMBERS),
  };
  return &by_width[type_scalar(scalar)->bits / 32][columns - 2][rows - 2];
}

const Type *type_atomic(TypeKind scalar) {
  static const Type atomics[] = {
      {.kind = TYPE_ATOMIC,
       .element = &numeric_types[TYPE_U32][1],
       .spelling = "atomic<u32>"},
      {.kind = TYPE_ATOMIC,
       .element = &numeric_types[TYPE_I32][1],
       .spelling = "atomic<i32>"},
  };
  return &atomics[scalar == TYPE_I32];
}

static void check_limits(Types *types, const Type *type) {
  if (type->depth > LIMIT_TYPE_DEPTH) {
    fail(types->context, FAIL_LIMIT, "types nest more than %d deep",
         LIMIT_TYPE_DEPTH);
  }
  if (type_size(type) > LIMIT_WGSL_TYPE_SIZE) {
    fail(types->context, FAIL_LIMIT, "a type is larger than 1 GiB");
  }
}

static void check_child(Types *types, const Type *child, bool may_be_unsized) {
  if (child->kind == TYPE_VOID ||
      (is_runtime_sized(child) &&
       !(may_be_unsized && child->kind == TYPE_ARRAY))) {
    fail(types->context, FAIL_INVALID,
         "a void or runtime-sized type is nested in another");
  }
}

const Type *type_override_array(Types *types, const Type *element,
                                uint32_t count, struct Variable *length) {
  const uintptr_t key[] = {TYPE_ARRAY, (uintptr_t)element, count,
                           (uintptr_t)length};
  void **slot = table_slot(types->context, &types->interned, key, sizeof key);
  if (!*slot) {
    check_child(types, element, false);
    Type *type = *slot = NEW(types->context, Type);
    type->kind = TYPE_ARRAY;
    type->traits = TRAIT_INDEXED | TRAIT_DECLARED;
    type->forms = element->forms;
    type->depth = element->depth + 1;
    type->is_constructible = element->is_constructible && count && !length &&
                             count <= LIMIT_WGSL_CONSTRUCTED;
    type->count = count;
    type->element = element;
    type->length = length;
    check_limits(types, type);
  }
  return *slot;
}

const Type *type_array(Types *types, const Type *element, uint32_t count) {
  return type_override_array(types, element, count, NULL);
}

const Type *type_descriptor_array(Types *types, const Type *element,
                                  uint32_t count) {
  const uintptr_t key[] = {TYPE_DESCRIPTORS, (uintptr_t)element, count, 0};
  void **slot = table_slot(types->context, &types->interned, key, sizeof key);
  if (!*slot) {
    Type *type = *slot = NEW(types->context, Type);
    *type = (Type){.kind = TYPE_DESCRIPTORS,
                   .traits = TRAIT_INDEXED | TRAIT_DECLARED,
                   .forms = element->forms | FORM_DESCRIPTORS,
                   .count = count,
                   .element = element};
  }
  return *slot;
}

const Type *type_texture(Types *types, Texture texture) {
  void **slot =
      table_slot(types->context, &types->interned, &texture, sizeof texture);
  if (!*slot) {
    Type *type = *slot = NEW(types->context, Type);
    type->kind = TYPE_TEXTURE;
    type->texture = texture;
  }
  return *slot;
}

const Type *type_unique_struct(Types *types, const char *name, Member *members,
                               uint32_t count) {
  if (count > LIMIT_WGSL_MEMBERS) {
    fail(types->context, FAIL_LIMIT, "a struct has more than %d members",
         LIMIT_WGSL_MEMBERS);
  }
  Type *type = NEW(types->context, Type);
  type->kind = TYPE_STRUCT;
  type->traits = TRAIT_INDEXED | TRAIT_DECLARED;
  type->count = count;
  type->is_constructible = true;
  type->structure = NEW(types->context, Struct);
  type->structure->source_name = name;
  type->structure->members = members;
  type->structure->number = types->structs.count;
  for (uint32_t i = 0; i < count; i++) {
    check_child(types, members[i].type, i + 1 == count);
    type->depth = (uint8_t)max_u32(type->depth, members[i].type->depth + 1U);
    type->forms |= members[i].type->forms;
    type->is_constructible &= members[i].type->is_constructible;
  }
  update_struct_layout(type);
  check_limits(types, type);
  PUSH(types->context, types->structs, type);
  return type;
}

static uint64_t mix_name(uint64_t hash, const char *name) {
  for (; name && *name; name++) {
    hash = hash * 33 + (unsigned char)*name;
  }
  return hash * 0x9e3779b97f4a7c15U;
}

static bool same_name(const char *a, const char *b) {
  return strcmp(a ? a : "", b ? b : "") == 0;
}

static bool same_struct(const Type *type, const char *name,
                        const Member *members, uint32_t count) {
  bool same =
      type->count == count && same_name(type->structure->source_name, name);
  for (uint32_t i = 0; same && i < count; i++) {
    const Member *own = &type->structure->members[i];
    same = own->type == members[i].type &&
           own->is_filler == members[i].is_filler &&
           same_name(own->source_name, members[i].source_name);
  }
  return same;
}

const Type *type_struct(Types *types, const char *name, Member *members,
                        uint32_t count) {
  uint64_t key[] = {mix_name(count, name), 0};
  for (uint32_t i = 0; i < count; i++) {
    key[0] =
        mix_name(key[0] + (uintptr_t)members[i].type, members[i].source_name);
  }
  for (;; key[1]++) {
    void **slot = table_slot(types->context, &types->interned, key, sizeof key);
    if (!*slot) {
      *slot = (void *)type_unique_struct(types, name, members, count);
      return *slot;
    }
    if (same_struct(*slot, name, members, count)) {
      return *slot;
    }
  }
}

static uint32_t scalar_size(const Type *type) {
  return type->scalar == TYPE_F16 || is_wide_integer(type) ? type->bits / 8U
                                                           : 4;
}

uint32_t type_alignment(const Type *type) {
  while (type->kind == TYPE_ARRAY || type->kind == TYPE_MATRIX) {
    type = type->element;
  }
  if (type->structure) {
    return type->structure->alignment;
  }
  uint32_t bytes = scalar_size(type);
  return type->count > 2 ? bytes * 4 : bytes * max_u32(type->count, 1);
}

uint64_t type_size(const Type *type) {
  if (type->kind == TYPE_ARRAY || type->kind == TYPE_MATRIX) {
    return type_stride(type->element) * max_u32(type->count, 1);
  }
  if (type->structure) {
    return type->structure->size;
  }
  return (uint64_t)scalar_size(type) * max_u32(type->count, 1);
}

uint64_t type_stride(const Type *element) {
  return round_up(type_size(element), type_alignment(element));
}

void update_struct_layout(const Type *type) {
  Struct *structure = type->structure;
  uint64_t end = 0;
  structure->alignment = 1;
  for (uint32_t i = 0; i < type->count; i++) {
    Member *member = &structure->members[i];
    uint32_t alignment = type_alignment(member->type);
    end = round_up(end, alignment);
    member->offset = (uint32_t)end;
    end += member->padded_size ? member->padded_size : type_size(member->type);
    structure->alignment = max_u32(structure->alignment, alignment);
  }
  structure->size = round_up(end, structure->alignment);
}

bool is_runtime_sized(const Type *type) {
  if (type->structure) {
    type = type_child(type, type->count - 1);
  }
  return type->kind == TYPE_ARRAY && !type->count;
}

uint32_t texture_coordinate_count(const Texture *texture) {
  static const uint8_t counts[] = {[DIMENSION_1D] = 1,
                                   [DIMENSION_2D] = 2,
                                   [DIMENSION_3D] = 3,
                                   [DIMENSION_CUBE] = 3};
  return counts[texture->dimension];
}

const char *type_description(const Type *type) {
  if (type->spelling) {
    return type->spelling;
  }
  if (type->structure) {
    return "a struct";
  }
  return type->kind == TYPE_TEXTURE ? "a texture" : "an array";
}
