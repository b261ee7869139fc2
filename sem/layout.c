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

Layout *layout_of_words(Types *types, uint32_t count) {
  const Type *word = type_scalar(TYPE_U32);
  return layout_repeated(types, LAYOUT_ARRAY, type_array(types, word, count),
                         layout_scalar(types, word, scalar_of(word)), count, 4);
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

Layout *natural_layout(Types *types, Table *known, const void *owner,
                       const Type *type, bool has_offsets) {
  if (is_scalar(type)) {
    return layout_scalar(types, type,
                         (Scalar){is_wide_integer(type) ? 64 : 32,
                                  is_float(type), is_signed(type)});
  }
  if (!type->structure) {
    Layout *element =
        natural_layout(types, known, owner, type->element, has_offsets);
    LayoutKind kind = type->kind == TYPE_MATRIX ? LAYOUT_MATRIX : LAYOUT_ARRAY;
    return layout_repeated(types,
                           type->kind == TYPE_VECTOR ? LAYOUT_VECTOR : kind,
                           type, element, type->count, element->size);
  }
  const void *key[] = {owner, type};
  void **slot = table_slot(types->context, known, key, sizeof key);
  if (!*slot) {
    Layout **members = NEW_ARRAY(types->context, Layout *, type->count);
    uint32_t *offsets = NEW_ARRAY(types->context, uint32_t, type->count);
    for (uint32_t i = 0; i < type->count; i++) {
      members[i] =
          natural_layout(types, known, owner, type_child(type, i), has_offsets);
      offsets[i] = i && has_offsets ? offsets[i - 1] + members[i - 1]->size : 0;
    }
    *slot = layout_struct(types, type, members, offsets, type->count);
  }
  return *slot;
}

void expect_parts(Context *context, const Layout *layout) {
  if (!layout || layout->kind == LAYOUT_SCALAR || !layout->type->depth ||
      (layout->kind == LAYOUT_STRUCT && !layout->count)) {
    fail(context, FAIL_INVALID,
         "an access chain goes into a scalar or an empty struct");
  }
}
