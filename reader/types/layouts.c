// The offsets and strides that a buffer's types declare.
#include "reader/types/types.h"

typedef struct Placement {
  uint32_t offset, matrix_stride;
  bool has_offset, row_major;
} Placement;

typedef struct LayoutReader {
  Reader *reader;
  uint32_t owner;
  Resource *resource;
} LayoutReader;

static Layout *read_layout(LayoutReader *layouts, SourceType *type,
                           Placement placement);

static void check_spacing(Reader *reader, const Layout *layout, uint32_t bytes,
                          uint32_t least) {
  if (bytes < least ||
      (layout->scalar.bits && bytes % (layout->scalar.bits / 8U))) {
    fail_invalid(reader, "an Offset, ArrayStride or MatrixStride in a buffer "
                         "is missing, too small or not aligned to its scalars");
  }
}

static Layout *read_struct_layout(LayoutReader *layouts, SourceType *type) {
  Reader *reader = layouts->reader;
  // Each variable gets its own, because lower_layout marks what is atomic.
  void **slot = KEY_SLOT(reader, KEY_LAYOUT, layouts->owner, type->id);
  if (*slot) {
    return *slot;
  }
  Placement *placements = NEW_ARRAY(reader->context, Placement, type->count);
  for (const Decoration *each = notes_of(reader, type->id)->decorations; each;
       each = each->next) {
    if (each->member >= type->count) {
      continue;
    }
    Placement *placement = &placements[each->member];
    if (each->kind == SpvDecorationOffset) {
      placement->offset = each->value;
      placement->has_offset = true;
    } else if (each->kind == SpvDecorationMatrixStride) {
      placement->matrix_stride = each->value;
    }
    placement->row_major |= each->kind == SpvDecorationRowMajor;
    layouts->resource->is_volatile |= each->kind == SpvDecorationVolatile;
    layouts->resource->is_coherent |= each->kind == SpvDecorationCoherent ||
                                      each->kind == SpvDecorationVolatile;
  }
  Layout **members = NEW_ARRAY(reader->context, Layout *, type->count);
  uint32_t *offsets = NEW_ARRAY(reader->context, uint32_t, type->count);
  for (uint32_t i = 0; i < type->count; i++) {
    members[i] = read_layout(layouts, type->members[i], placements[i]);
    offsets[i] = placements[i].offset;
    check_spacing(reader, members[i], offsets[i], !placements[i].has_offset);
  }
  return *slot = layout_struct(&reader->module->types, value_type(reader, type),
                               members, offsets, type->count);
}

static Layout *read_matrix_layout(LayoutReader *layouts, SourceType *type,
                                  Placement placement) {
  Reader *reader = layouts->reader;
  const Type *value = value_type(reader, type);
  Layout *scalar = read_layout(layouts, type->element->element, placement);
  uint32_t rows = type->element->count, stride = placement.matrix_stride;
  check_spacing(reader, scalar, stride,
                scalar->size * (placement.row_major ? type->count : rows));
  Layout *column = layout_repeated(&reader->module->types, LAYOUT_VECTOR,
                                   value->element, scalar, rows,
                                   placement.row_major ? stride : scalar->size);
  Layout *matrix =
      layout_repeated(&reader->module->types, LAYOUT_MATRIX, value, column,
                      type->count, placement.row_major ? scalar->size : stride);
  matrix->row_major = placement.row_major;
  return matrix;
}

static Layout *read_layout(LayoutReader *layouts, SourceType *type,
                           Placement placement) {
  Reader *reader = layouts->reader;
  const Type *value = value_type(reader, type);
  switch (is_device_pointer(type->declaration) ? SpvOpTypeInt : type->opcode) {
  case SpvOpTypeInt:
  case SpvOpTypeFloat:
    return layout_scalar(&reader->module->types, value, type->scalar);
  case SpvOpTypeVector: {
    Layout *scalar = read_layout(layouts, type->element, placement);
    return layout_repeated(&reader->module->types, LAYOUT_VECTOR, value, scalar,
                           type->count, scalar->size);
  }
  case SpvOpTypeMatrix:
    return read_matrix_layout(layouts, type, placement);
  case SpvOpTypeArray:
  case SpvOpTypeRuntimeArray: {
    Layout *element = read_layout(layouts, type->element, placement);
    const Decoration *stride =
        find_decoration(reader, type->id, NO_INDEX, SpvDecorationArrayStride);
    uint32_t bytes = stride ? stride->value : 0;
    check_spacing(reader, element, bytes, max_u32(element->size, 1));
    return layout_repeated(&reader->module->types, LAYOUT_ARRAY, value, element,
                           value->count, bytes);
  }
  case SpvOpTypeStruct:
    return read_struct_layout(layouts, type);
  default:
    fail_invalid(reader, "a buffer holds a type without a size, such as bool");
  }
}

Layout *explicit_layout(Reader *reader, SourceType *block, uint32_t owner,
                        Resource *resource) {
  return read_layout(&(LayoutReader){reader, owner, resource}, block,
                     (Placement){0});
}
