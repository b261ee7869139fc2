// WGSL's types. They are interned, so equal types are the same pointer.
#ifndef SEM_TYPES_H
#define SEM_TYPES_H

#include "sem/formats.h"
#include "util/table.h"
#include "util/text.h"

typedef enum TypeKind {
  TYPE_VOID,
  TYPE_BOOL,
  TYPE_I32,
  TYPE_U32,
  TYPE_F32,
  TYPE_F16,
  TYPE_VECTOR,
  TYPE_MATRIX,
  TYPE_ARRAY,
  TYPE_STRUCT,
  TYPE_ATOMIC,
  TYPE_SAMPLER,
  TYPE_TEXTURE,
  TYPE_HANDLE, // an image, a sampler or both, until lower_handles splits it
} TypeKind;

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
  uint8_t access; // 0 unless it is a storage texture
  uint8_t format; // index into texel_formats
} Texture;

typedef struct Member {
  const char *source_name; // may be NULL
  Identifier name;
  const struct Type *type;
  const struct Varying *varying;
  uint32_t padded_size; // for @size, or 0
  uint32_t offset;
} Member;

typedef struct Struct {
  const char *source_name, *name;
  const char *suffix;         // tells a buffer's variant from the plain struct
  const struct Type *variant; // the next of those
  Member *members;
  uint64_t size;
  uint32_t alignment;
  uint32_t stamp;
  bool is_predeclared; // the result of a builtin, which has no spelling
  bool is_laid_out;    // a buffer relies on its offsets
  bool is_generated;
} Struct;

typedef struct Type {
  uint8_t kind;
  uint8_t scalar; // of a scalar, vector or matrix; else TYPE_VOID
  uint8_t depth;
  bool is_constructible;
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
  bool has_padding;
} Types;

extern const Type numeric_types[TYPE_F16 + 1][5];
extern const Type type_sampler, type_comparison_sampler, type_handle;

// A scalar if `count` is 1.
static inline const Type *type_vector(TypeKind scalar, uint32_t count) {
  return &numeric_types[scalar][count];
}
static inline const Type *type_scalar(TypeKind scalar) {
  return type_vector(scalar, 1);
}
static inline bool is_scalar(const Type *type) {
  return type->kind >= TYPE_BOOL && type->kind <= TYPE_F16;
}
static inline bool is_scalar_or_vector(const Type *type) {
  return type->kind >= TYPE_BOOL && type->kind <= TYPE_VECTOR;
}
static inline bool is_integer(const Type *type) {
  return type->scalar == TYPE_I32 || type->scalar == TYPE_U32;
}
static inline bool is_float(const Type *type) {
  return type->scalar >= TYPE_F32;
}
// Whether spelling it may call for a struct or for `enable f16`.
static inline bool needs_declaration(const Type *type) {
  return type->kind >= TYPE_ARRAY || type->scalar == TYPE_F16;
}
static inline const Type *type_child(const Type *type, uint32_t index) {
  return type->structure ? type->structure->members[index].type : type->element;
}

const Type *type_matrix(TypeKind scalar, uint32_t columns, uint32_t rows);
const Type *type_atomic(TypeKind scalar);
const Type *type_array(Types *types, const Type *element, uint32_t count);
const Type *type_override_array(Types *types, const Type *element,
                                uint32_t count, struct Variable *length);
// Not a WGSL type: only ever indexed, and gone after lower_descriptor_arrays.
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

#endif
