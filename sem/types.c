#include "sem/types.h"

#define VECTOR(kind, count, name)                                              \
  {                                                                            \
    TYPE_VECTOR, kind, 1, true, count, &numeric_types[kind][1], name, NULL,    \
        NULL, {                                                                \
      0                                                                        \
    }                                                                          \
  }
#define FAMILY(kind, name, suffix)                                             \
  [kind] = {[1] = {kind, kind, 0, true, 1, NULL, name, NULL, NULL, {0}},       \
            VECTOR(kind, 2, "vec2" suffix),                                    \
            VECTOR(kind, 3, "vec3" suffix),                                    \
            VECTOR(kind, 4, "vec4" suffix)}

const Type numeric_types[TYPE_F16 + 1][5] = {
    [TYPE_VOID] = {[1] = {.kind = TYPE_VOID, .spelling = "void"}},
    FAMILY(TYPE_BOOL, "bool", "<bool>"),
    FAMILY(TYPE_I32, "i32", "i"),
    FAMILY(TYPE_U32, "u32", "u"),
    FAMILY(TYPE_F32, "f32", "f"),
    FAMILY(TYPE_F16, "f16", "h"),
};

const Type type_sampler = {.kind = TYPE_SAMPLER, .spelling = "sampler"};
const Type type_comparison_sampler = {.kind = TYPE_SAMPLER,
                                      .spelling = "sampler_comparison"};
const Type type_handle = {.kind = TYPE_HANDLE, .spelling = "handle"};

#define MATRIX(kind, columns, rows, suffix)                                    \
  {                                                                            \
    TYPE_MATRIX, kind, 2, true, columns, &numeric_types[kind][rows],           \
        "mat" #columns "x" #rows suffix, NULL, NULL, {                         \
      0                                                                        \
    }                                                                          \
  }
#define MATRICES(kind, columns, suffix)                                        \
  {                                                                            \
    MATRIX(kind, columns, 2, suffix), MATRIX(kind, columns, 3, suffix),        \
        MATRIX(kind, columns, 4, suffix)                                       \
  }

const Type *type_matrix(TypeKind scalar, uint32_t columns, uint32_t rows) {
  static const Type matrices[2][3][3] = {
      {MATRICES(TYPE_F32, 2, "f"), MATRICES(TYPE_F32, 3, "f"),
       MATRICES(TYPE_F32, 4, "f")},
      {MATRICES(TYPE_F16, 2, "h"), MATRICES(TYPE_F16, 3, "h"),
       MATRICES(TYPE_F16, 4, "h")},
  };
  return &matrices[scalar == TYPE_F16][columns - 2][rows - 2];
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
  Type *type = NEW(types->context, Type);
  type->kind = TYPE_ARRAY;
  type->count = count;
  type->element = element;
  return type;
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
  type->count = count;
  type->is_constructible = true;
  type->structure = NEW(types->context, Struct);
  type->structure->source_name = name;
  type->structure->members = members;
  for (uint32_t i = 0; i < count; i++) {
    check_child(types, members[i].type, i + 1 == count);
    type->depth = (uint8_t)max_u32(type->depth, members[i].type->depth + 1U);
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

uint32_t type_alignment(const Type *type) {
  while (type->kind == TYPE_ARRAY || type->kind == TYPE_MATRIX) {
    type = type->element;
  }
  if (type->structure) {
    return type->structure->alignment;
  }
  uint32_t bytes = type->scalar == TYPE_F16 ? 2 : 4;
  return type->count > 2 ? bytes * 4 : bytes * max_u32(type->count, 1);
}

uint64_t type_size(const Type *type) {
  if (type->kind == TYPE_ARRAY || type->kind == TYPE_MATRIX) {
    return type_stride(type->element) * max_u32(type->count, 1);
  }
  if (type->structure) {
    return type->structure->size;
  }
  return (uint64_t)(type->scalar == TYPE_F16 ? 2 : 4) * max_u32(type->count, 1);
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
  return min_u32(texture->dimension + 1U, 3);
}

const char *type_description(const Type *type) {
  if (type->spelling) {
    return type->spelling;
  }
  if (type->structure) {
    return "a struct";
  }
  return type->kind == TYPE_ARRAY ? "an array" : "a texture";
}
