#include "sem/layout.h"

const Type *scalar_value_type(Scalar scalar) {
  if (scalar.is_float) {
    return type_scalar(scalar.bits == 16 ? TYPE_F16 : TYPE_F32);
  }
  if (scalar.bits == 64) {
    return type_vector(TYPE_U32, 2);
  }
  return type_scalar(scalar.is_signed ? TYPE_I32 : TYPE_U32);
}

static Layout *new_layout(Types *types) {
  Layout *layout = NEW(types->context, Layout);
  layout->number = types->layout_count++;
  return layout;
}

Layout *layout_scalar(Types *types, const Type *type, Scalar scalar) {
  Layout *layout = new_layout(types);
  layout->type = type;
  layout->scalar = scalar;
  layout->size = scalar.bits / 8U;
  if (scalar.bits == 32 && (scalar.is_float || scalar.is_signed)) {
    layout->holds = scalar.is_float ? HOLDS_F32 : HOLDS_I32;
  } else {
    layout->holds = HOLDS_OTHER | (scalar.bits < 32 ? HOLDS_PART_WORDS : 0);
  }
  return layout;
}

static uint32_t checked_size(Context *context, uint64_t size) {
  if (size > LIMIT_WGSL_TYPE_SIZE) {
    fail(context, FAIL_LIMIT, "a buffer's type is larger than 1 GiB");
  }
  return (uint32_t)size;
}

Layout *layout_repeated(Types *types, LayoutKind kind, const Type *type,
                        Layout *element, uint32_t count, uint32_t stride) {
  Layout *layout = new_layout(types);
  layout->type = type;
  layout->kind = kind;
  layout->scalar = element->scalar;
  layout->holds = element->holds | (count ? 0 : HOLDS_RUNTIME_ARRAY);
  layout->element = element;
  layout->count = count;
  layout->stride = checked_size(types->context, stride);
  if (count) {
    layout->size = checked_size(types->context,
                                (uint64_t)(count - 1) * stride + element->size);
  }

  return layout;
}

Layout *layout_struct(Types *types, const Type *type, Layout **members,
                      uint32_t *offsets, uint32_t count) {
  Layout *layout = new_layout(types);
  layout->type = type;
  layout->kind = LAYOUT_STRUCT;
  layout->count = count;
  layout->members = members;
  layout->offsets = offsets;
  for (uint32_t i = 0; i < count; i++) {
    uint64_t end = (uint64_t)offsets[i] + members[i]->size;
    layout->size = max_u32(layout->size, checked_size(types->context, end));
    layout->holds |= members[i]->holds;
    // A struct is aligned like its widest scalar.
    layout->scalar.bits =
        (uint8_t)max_u32(layout->scalar.bits, members[i]->scalar.bits);
  }
  return layout;
}

uint32_t layout_matrix_stride(const Layout *matrix) {
  return matrix->row_major ? matrix->element->stride : matrix->stride;
}

bool layouts_equal(Layout *a, Layout *b) {
  if (a == b || a->known_equal == b) {
    return true;
  }
  if (a->type != b->type || a->kind != b->kind || a->count != b->count ||
      a->stride != b->stride || a->size != b->size ||
      a->scalar.bits != b->scalar.bits) {
    return false;
  }
  if (a->kind != LAYOUT_STRUCT) {
    return !a->element || layouts_equal(a->element, b->element);
  }
  for (uint32_t i = 0; i < a->count; i++) {
    if (a->offsets[i] != b->offsets[i] ||
        !layouts_equal(a->members[i], b->members[i])) {
      return false;
    }
  }
  a->known_equal = b;
  return true;
}
