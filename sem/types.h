// WGSL's types, and a few that passes remove. They are interned, so equal types
// are the same pointer.
#ifndef SEM_TYPES_H
#define SEM_TYPES_H

#include "sem/formats.h"
#include "sem/forms.h"
#include "util/table.h"
#include "util/text.h"

typedef enum TypeKind {
  TYPE_VOID,
  TYPE_BOOL,
  TYPE_I32,
  TYPE_U32,
  TYPE_F32,
  TYPE_F16,
  TYPE_I8, // these seven until lower_numbers
  TYPE_U8,
  TYPE_I16,
  TYPE_U16,
  TYPE_I64,
  TYPE_U64,
  TYPE_F64,
  SCALAR_KIND_COUNT,
  TYPE_VECTOR = SCALAR_KIND_COUNT,
  TYPE_MATRIX,
  TYPE_ARRAY,
  TYPE_STRUCT,
  TYPE_ATOMIC,
  TYPE_SAMPLER,
  TYPE_TEXTURE,
  TYPE_HANDLE, // an image, a sampler or both, until lower_handles splits it
  TYPE_DESCRIPTORS, // an array of bindings, until lower_descriptor_arrays
} TypeKind;

enum {
  TRAIT_SCALAR = 1 << 0,
  TRAIT_VECTOR = 1 << 1,
  TRAIT_INDEXED = 1 << 2,
  TRAIT_DECLARED = 1 << 3, // spelling it may call for a struct or `enable f16`
  // Of the scalars in a scalar, vector or matrix.
  TRAIT_INTEGER = 1 << 4,
  TRAIT_SIGNED = 1 << 5, // an integer
  TRAIT_FLOAT = 1 << 6,
};

typedef enum Dimension {
  DIMENSION_1D,
  DIMENSION_2D,
  DIMENSION_3D,
  DIMENSION_CUBE,
} Dimension;

enum { ACCESS_READ = 1, ACCESS_WRITE = 2 };

typedef struct Texture {
  uint8_t dimension;
  uint8_t channel; // TYPE_F32, TYPE_I32 or TYPE_U32
  bool arrayed, multisampled, depth;
  uint8_t access;        // 0 unless it is a storage texture
  uint8_t format;        // index into texel_formats
  uint8_t source_format; // the one whose values it holds
} Texture;

typedef struct Member {
  const char *source_name; // may be NULL
  Identifier name;
  const struct Type *type;
  const struct Varying *varying;
  uint32_t padded_size; // for @size, or 0
  uint32_t offset;
  bool is_filler; // the one member of a struct that had none
} Member;

typedef struct Struct {
  const char *source_name, *name;
  const char *suffix;         // tells a buffer's variant from the plain struct
  const struct Type *variant; // the next of those
  Member *members;
  uint64_t size;
  uint32_t alignment;
  uint32_t number;
  bool is_predeclared; // the result of a builtin, which has no spelling
  bool is_laid_out;    // a buffer relies on its offsets
  bool is_generated;
  bool acts_as_matrix; // a hint: its members are scaled and summed like columns
} Struct;

typedef struct Type {
  uint8_t kind;
  uint8_t scalar;       // of a scalar, vector or matrix; else TYPE_VOID
  uint8_t traits, bits; // the bits of a scalar; 0 for a bool
  uint8_t depth;
  bool is_constructible;
  uint32_t forms; // its own and its children's
  // 1 for a scalar; components, columns, elements (0: runtime-sized), members.
  uint32_t count;
  const struct Type *element;
  const char *spelling; // of a type without parameters
  Struct *structure;
  struct Variable *length; // the override that sizes a workgroup array
  Texture texture;
} Type;

typedef struct Types {
  Context *context;
  Table interned;
  LIST(const Type *) structs; // members before their users
  uint32_t layout_count;
} Types;

extern const Type numeric_types[SCALAR_KIND_COUNT][5];
extern const Type type_sampler, type_comparison_sampler, type_handle;

// A scalar if `count` is 1.
static inline const Type *type_vector(TypeKind scalar, uint32_t count) {
  return &numeric_types[scalar][count];
}
static inline const Type *type_scalar(TypeKind scalar) {
  return type_vector(scalar, 1);
}
static inline const Type *type_void(void) { return type_scalar(TYPE_VOID); }
static inline bool is_scalar(const Type *type) {
  return type->traits & TRAIT_SCALAR;
}
static inline bool is_scalar_or_vector(const Type *type) {
  return type->traits & (TRAIT_SCALAR | TRAIT_VECTOR);
}
static inline bool is_integer(const Type *type) {
  return type->traits & TRAIT_INTEGER;
}
static inline bool is_signed(const Type *type) {
  return type->traits & TRAIT_SIGNED;
}
static inline bool is_float(const Type *type) {
  return type->traits & TRAIT_FLOAT;
}
static inline bool is_wide_integer(const Type *type) {
  return is_integer(type) && type->bits == 64;
}
static inline bool needs_declaration(const Type *type) {
  return type->traits & TRAIT_DECLARED;
}
static inline const Type *type_child(const Type *type, uint32_t index) {
  return type->structure ? type->structure->members[index].type : type->element;
}

TypeKind integer_kind(uint32_t bits, bool is_signed);
TypeKind float_kind(uint32_t bits);

const Type *type_matrix(TypeKind scalar, uint32_t columns, uint32_t rows);
const Type *type_atomic(TypeKind scalar);
const Type *type_array(Types *types, const Type *element, uint32_t count);
const Type *type_override_array(Types *types, const Type *element,
                                uint32_t count, struct Variable *length);

const Type *type_descriptor_array(Types *types, const Type *element,
                                  uint32_t count);
const Type *type_texture(Types *types, Texture texture);

// Structs with the same name and members are one type. Keeps `members`.
const Type *type_struct(Types *types, const char *name, Member *members,
                        uint32_t count);
// A type of its own, whatever else has its name and members.
const Type *type_unique_struct(Types *types, const char *name, Member *members,
                               uint32_t count);

// WGSL's layout rules. A runtime-sized array counts one element.
uint32_t type_alignment(const Type *type);
uint64_t type_size(const Type *type);
uint64_t type_stride(const Type *element);
void update_struct_layout(const Type *type);
bool is_runtime_sized(const Type *type);

uint32_t texture_coordinate_count(const Texture *texture);

// A short description for messages.
const char *type_description(const Type *type);

static inline bool is_empty_struct(const Type *type) {
  return type->structure && type->structure->members[0].is_filler;
}

#endif
