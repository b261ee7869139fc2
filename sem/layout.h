// Where the host puts the bytes of a buffer, apart from any WGSL type.
#ifndef SEM_LAYOUT_H
#define SEM_LAYOUT_H

#include "sem/types.h"

// A number as memory holds it. lower_numbers changes the types of values, and
// leaves these.
typedef struct Scalar {
  uint8_t bits;
  bool is_float, is_signed;
} Scalar;

typedef enum LayoutKind {
  LAYOUT_SCALAR,
  LAYOUT_VECTOR,
  LAYOUT_MATRIX,
  LAYOUT_ARRAY,
  LAYOUT_STRUCT,
} LayoutKind;

// What a layout holds, at any depth.
enum {
  HOLDS_F32 = 1,
  HOLDS_I32 = 2,
  HOLDS_OTHER = 4,
  HOLDS_PART_WORDS = 8,
  HOLDS_RUNTIME_ARRAY = 16,
};

typedef struct Layout {
  const Type *type; // of the value
  uint8_t kind;
  uint8_t holds;
  Scalar scalar;
  bool row_major;
  uint32_t count;
  // From one child to the next: so a scalar's size in a row-major matrix, whose
  // columns have the matrix stride between their components.
  uint32_t stride;
  uint32_t size; // to the end of the last scalar
  struct Layout *element;
  struct Layout **members;
  uint32_t *offsets;

  uint32_t number;
  const struct Layout *known_equal; // keeps comparisons linear
} Layout;

static inline Scalar scalar_of(const Type *type) {
  return (Scalar){type->bits, is_float(type), is_signed(type)};
}

// The WGSL type that holds such a number: a narrow integer is kept extended to
// 32 bits, a 64-bit one is a vec2u with the low word first, and a double is
// f32.
const Type *scalar_value_type(Scalar scalar);

Layout *layout_scalar(Types *types, const Type *type, Scalar scalar);
Layout *layout_repeated(Types *types, LayoutKind kind, const Type *type,
                        Layout *element, uint32_t count, uint32_t stride);
// An array of u32; runtime-sized if `count` is 0.
Layout *layout_of_words(Types *types, uint32_t count);
Layout *layout_struct(Types *types, const Type *type, Layout **members,
                      uint32_t *offsets, uint32_t count);

// For memory that has no declared offsets: a word for each scalar, two for a
// 64-bit integer, and no padding. `known` caches structs for one `owner`.
// Without `has_offsets`, all members of a struct are at 0.
Layout *natural_layout(Types *types, Table *known, const void *owner,
                       const Type *type, bool has_offsets);

// The WGSL types of a 64-bit integer and of an empty struct have parts, so the
// builder lets a damaged module index into them. This refuses that.
void expect_parts(Context *context, const Layout *layout);

uint32_t layout_matrix_stride(const Layout *matrix);
bool layouts_equal(Layout *a, Layout *b);

#endif
